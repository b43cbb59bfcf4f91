import type { StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { hasEnded, type Mention } from '../items/item.ts';
import type { Delivery } from '../tools/outbox.ts';
import { isQueued } from './actions.ts';
import type { Parts } from './parts.ts';
import { isOpen, type Quote, removeRequests } from './quotes.ts';

/** An approval that has led to a ticket, or still can. */
export interface Claim {
  mention: Mention;
  request_id: string;
  /** Absent while it is undecided. */
  delivery?: Delivery;
}

/**
 * A moved action may have joined a matter that has its own. Of the two, the moved one stands only if it `prevails`.
 * Nothing that has gone out is withdrawn.
 */
export function withdrawSecondTickets(
  parts: Parts,
  moved: StoredFinding[],
  prevails: (ours: Claim, theirs: Claim) => boolean,
  by: string,
): void {
  const { findings, items, outbox } = parts;
  for (const finding of moved) {
    const mention = items.mentionOf(findings.get(finding.id));
    const ours = mention && claimOf(parts, mention);
    if (!ours) continue;
    for (const other of items.history(items.get(mention.item_id).matter_id)) {
      const theirs = claimOf(parts, other);
      if (!theirs || theirs.request_id === ours.request_id) continue;
      const [first, second]: [Claim, Claim] = prevails(ours, theirs) ? [ours, theirs] : [theirs, ours];
      // What was approved for a matter that has since ended is no reason to go without a ticket now.
      const isOver = first.delivery && other.item_id !== mention.item_id && hasEnded(items.get(first.mention.item_id));
      if (isOver || hasGoneOut(second)) continue;
      if (second.delivery) outbox.withdraw(second.delivery.id, by);
      else takeBack(parts, findings.raisedAs(second.mention)!);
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

export function hasGoneOut({ delivery }: Claim): boolean {
  return !!delivery && !isQueued(delivery) && delivery.state !== 'refused';
}

/** Where Attention still asks about a finding. */
export function undecidedQuote(parts: Parts, { id, artifact_id, request_id }: StoredFinding): Quote | undefined {
  const request = parts.requests.find(request_id ?? '');
  if (!request?.in_attention) return undefined;
  const quote = { artifact_id, request_id: request.id, row: request.type === 'question' ? id : null };
  return isOpen(parts, quote) ? quote : undefined;
}

/** Leaves a finding as if it had never been raised, unless it has been decided. Call it inside `wakingRuns`. */
export function takeBack(parts: Parts, finding: StoredFinding): void {
  const quote = undecidedQuote(parts, finding);
  if (!quote) return;
  removeRequests(parts.db, [quote]);
  parts.db.update('findings', finding.id, { request_id: null });
}
