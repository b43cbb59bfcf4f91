import { randomUUID } from 'node:crypto';
import type { StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { planAction } from '../findings/plan-action.ts';
import { hasEnded } from './item.ts';
import { placeFindings } from './place-findings.ts';
import { raiserOf, type ReviewParts } from './review.ts';

/** Call it when a transcript's site or shift has been corrected. Its findings leave the matters that stay behind. */
export function followLabels(parts: ReviewParts, transcriptId: string): void {
  for (const finding of parts.findings.of(transcriptId)) {
    followSite(parts, finding);
    planAgain(parts, finding);
  }
}

function followSite(parts: ReviewParts, finding: StoredFinding): void {
  const { items } = parts;
  const mention = items.mentionOf(finding);
  if (mention?.id !== finding.id) return;
  const item = items.get(mention.item_id);
  if (item.site === finding.site) return;
  const [fixes, reports] = [true, false].map((wanted) =>
    items.mentions(item.id).filter(({ role }) => (role === 'fix') === wanted),
  );
  const isWorkedOn = !!item.accepted_by || hasEnded(item) || items.comments(item.id).length > 0;
  if (isWorkedOn && mention.role !== 'fix' && reports!.length === 1) {
    for (const { id } of fixes!) items.detach(id);
    return items.update(item.id, { site: finding.site, matter_id: randomUUID() });
  }

  items.detach(finding.id);
  const [placed] = placeFindings(items, [[finding]]);
  if (placed?.item.state !== 'undecided' || outcomeOf(finding, parts)?.decision === 'pending') return;
  // What was decided, or is being asked, about the matter at the other site stays there, so nothing else shows this one.
  items.setAwaitsReview(finding.id, true);
  items.open(placed.item.id, false);
}

/** An action that nobody has approved yet would go out with the wrong labels. */
function planAgain(parts: ReviewParts, finding: StoredFinding): void {
  const request = parts.requests.find(finding.request_id ?? '');
  if (request?.type !== 'approval' || !request.in_attention) return;
  const raiser = raiserOf(parts, finding.artifact_id);
  const call = raiser && planAction(raiser, finding);
  if (call && call.tool === request.body.call?.tool)
    parts.db.update('requests', request.id, { body: { ...request.body, call } });
}
