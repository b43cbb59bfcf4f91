import type { ArtifactRow } from '../artifacts/artifact.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { actionsOf, isQueued } from './actions.ts';
import type { Parts } from './parts.ts';
import { isOpen, type Quote, quotesOf, removeRequests } from './quotes.ts';

/**
 * Someone may already have stored the recording again under the right labels. Its findings are now twins of these, so
 * of two that were both put to people, one that is still undecided is taken back.
 */
export function mergeWithTwins(parts: Parts, moved: StoredFinding[]): void {
  const { db, requests, items } = parts;
  const ours = new Set(moved.map(({ id }) => id));
  const undecided = ({ id, artifact_id, request_id }: StoredFinding): Quote | undefined => {
    const request = requests.find(request_id ?? '');
    if (!request?.in_attention) return undefined;
    const quote = { artifact_id, request_id: request.id, row: request.type === 'question' ? id : null };
    return isOpen(parts, quote) ? quote : undefined;
  };
  for (const finding of moved.filter(({ request_id }) => request_id)) {
    const sql = 'SELECT * FROM findings WHERE fingerprint = ? AND request_id IS NOT NULL';
    const twin = db.all<StoredFinding>(sql, finding.fingerprint).find(({ id }) => !ours.has(id));
    const spare = twin && [finding, twin].find(undecided);
    if (!spare) continue;
    takeBack(parts, spare, undecided(spare)!);
    items.detach(spare.id);
  }
}

/** A moved action may have joined a matter that has its ticket, or is asking for one. Approving it would file a second. */
export function withdrawSecondTickets(parts: Parts, moved: StoredFinding[]): void {
  const { findings, requests, items } = parts;
  for (const finding of moved.map(({ id }) => findings.get(id))) {
    const request = requests.find(finding.request_id ?? '');
    const mention = items.mentionOf(finding);
    if (request?.type !== 'approval' || !request.in_attention || !mention) continue;
    const hasTicket = items.mentions(mention.item_id).some((other) => {
      const outcome = outcomeOf(other, parts);
      if (outcome?.raised_as !== 'action' || outcome.request_id === request.id) return false;
      return outcome.delivery ? outcome.delivery.state !== 'withdrawn' : requests.get(outcome.request_id).in_attention;
    });
    if (hasTicket) takeBack(parts, finding, { artifact_id: finding.artifact_id, request_id: request.id, row: null });
  }
}

function takeBack({ db }: Parts, { id }: StoredFinding, quote: Quote): void {
  removeRequests(db, [quote]);
  db.update('findings', id, { request_id: null });
}

/** An undecided approval names the transcript anew. An approved one is bound to its old arguments, so it is held. */
export function correctApprovals({ db, requests }: Parts, family: ArtifactRow[], renamed: Map<string, string>): void {
  for (const { request_id } of quotesOf(db, family)) {
    const request = requests.get(request_id);
    if (request.type !== 'approval' || !request.in_attention) continue;
    let { context } = request.body;
    for (const [before, after] of renamed) context = context.replace(`\n${before}: `, () => `\n${after}: `);
    db.update('requests', request_id, { body: { ...request.body, context } });
  }
  const detail = "The recording's site or shift has been corrected, and these arguments are from before that.";
  for (const { id } of actionsOf(db, family).filter(isQueued)) db.update('deliveries', id, { state: 'stale', detail });
}
