import type { ArtifactRow } from '../artifacts/artifact.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { hasEnded, type Mention } from '../items/item.ts';
import { holdsWork, mergeInto } from '../items/merge.ts';
import type { Delivery } from '../tools/outbox.ts';
import { actionsOf, isQueued } from './actions.ts';
import type { Parts } from './parts.ts';
import { isOpen, type Quote, quotesOf, removeRequests } from './quotes.ts';

/**
 * Someone may already have stored the recording again under the right labels. Its findings are now twins of these, so
 * of two that were both put to people, one that is still undecided is taken back.
 */
export function mergeWithTwins(parts: Parts, moved: StoredFinding[], by: string): void {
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
    const [leaving, staying] = [spare, spare === twin ? finding : twin].map(({ id }) => items.mention(id));
    if (leaving && staying && holdsWork(parts, leaving)) mergeInto(parts, leaving, staying.item_id, by);
    else items.detach(spare.id);
  }
}

/** An approval that has led to a ticket, or still can. */
interface Claim {
  mention: Mention;
  request_id: string;
  /** Absent while it is undecided. */
  delivery?: Delivery;
}

/**
 * A moved action may have joined a matter that has its own. The one that has gone out stands. If neither has, the new
 * site's does, since it was made for the right labels.
 */
export function withdrawSecondTickets(parts: Parts, moved: StoredFinding[], by: string): void {
  const { findings, items, outbox } = parts;
  for (const finding of moved) {
    const mention = items.mentionOf(findings.get(finding.id));
    const ours = mention && claimOf(parts, mention);
    if (!ours) continue;
    for (const other of items.history(items.get(mention.item_id).matter_id)) {
      const theirs = claimOf(parts, other);
      if (!theirs || theirs.request_id === ours.request_id) continue;
      const [first, second]: [Claim, Claim] = hasGoneOut(ours) ? [ours, theirs] : [theirs, ours];
      // What was approved for a matter that has since ended is no reason to go without a ticket now.
      const isOver = first.delivery && other.item_id !== mention.item_id && hasEnded(items.get(first.mention.item_id));
      if (isOver || hasGoneOut(second)) continue;
      const raised = findings.raisedAs(second.mention)!;
      if (second.delivery) outbox.withdraw(second.delivery.id, by);
      else takeBack(parts, raised, { artifact_id: raised.artifact_id, request_id: second.request_id, row: null });
      if (second === ours) break;
    }
  }
}

function claimOf(parts: Parts, mention: Mention): Claim | undefined {
  const outcome = outcomeOf(mention, parts);
  if (outcome?.raised_as !== 'action') return undefined;
  const { request_id, delivery } = outcome;
  const stands = delivery ? delivery.state !== 'withdrawn' : parts.requests.get(request_id).in_attention;
  return stands ? { mention, request_id, delivery } : undefined;
}

function hasGoneOut({ delivery }: Claim): boolean {
  return !!delivery && !isQueued(delivery) && delivery.state !== 'refused';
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
