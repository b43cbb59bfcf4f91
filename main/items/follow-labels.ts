import { randomUUID } from 'node:crypto';
import type { StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { planAction } from '../findings/plan-action.ts';
import { hasEnded, type Mention } from './item.ts';
import { Matcher } from './matcher.ts';
import { holdsWork, mergeInto, type MergeParts } from './merge.ts';
import { placeFindings } from './place-findings.ts';
import { raiserOf, type ReviewParts } from './review.ts';

/** Call it when a transcript's site or shift has been corrected. Its findings leave the matters that stay behind. */
export function followLabels(parts: ReviewParts & MergeParts, transcriptId: string, by: string): void {
  for (const finding of parts.findings.of(transcriptId)) {
    followSite(parts, finding, by);
    planAgain(parts, finding);
  }
}

function followSite(parts: ReviewParts & MergeParts, finding: StoredFinding, by: string): void {
  const { items } = parts;
  const mention = items.mentionOf(finding);
  if (mention?.id !== finding.id || items.get(mention.item_id).site === finding.site) return;
  if (holdsWork(parts, mention)) return moveItem(parts, mention, by);

  items.detach(finding.id);
  const [placed] = placeFindings(items, [[finding]]);
  if (placed?.item.state !== 'undecided' || outcomeOf(finding, parts)?.decision === 'pending') return;
  // What was decided, or is being asked, about the matter at the other site stays there, so nothing else shows this one.
  items.setAwaitsReview(finding.id, true);
  items.open(placed.item.id, false);
}

/** It joins its matter at the new site, if that has it. Two items of which neither has ended become one. */
function moveItem(parts: MergeParts, mention: Mention, by: string): void {
  const { items } = parts;
  const item = items.get(mention.item_id);
  for (const { id, role } of items.mentions(item.id)) if (role === 'fix') items.detach(id);
  // The analyst has told the findings of one transcript apart.
  const known = items.recognisable(mention.site).filter(({ artifact_id }) => artifact_id !== mention.artifact_id);
  const match = new Matcher(known).match(mention);
  const theirs = match && items.ofMatter(items.get(match.item_id).matter_id).at(-1);
  if (theirs && !hasEnded(theirs) && !hasEnded(item)) mergeInto(parts, mention, theirs.id, by);
  else items.update(item.id, { site: mention.site, matter_id: theirs?.matter_id ?? randomUUID() });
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
