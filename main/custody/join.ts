import { Failure } from '../base/failure.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { riskOf } from '../findings/risk.ts';
import { hasEnded, type Mention, type OpenItem, standingOf } from '../items/item.ts';
import { mergeInto } from '../items/merge.ts';
import { isMereRepeat } from '../items/raise-findings.ts';
import type { Parts } from './parts.ts';
import { wakingRuns } from './quotes.ts';
import { type Claim, hasGoneOut, takeBack, withdrawSecondTickets } from './take-back.ts';

/** Makes a join that the analyst missed: a finding's item becomes part of another, and nothing is asked twice. */
export function joinItem(parts: Parts, findingId: string, intoId: string, by: string): void {
  const { items } = parts;
  const [from, into] = checkedPair(parts, findingId, intoId);
  const [moving, staying] = [items.mentions(from.id), items.mentions(into.id)];
  const history = items.history(from.matter_id);
  const { lead } = standingOf(moving);
  wakingRuns(parts, () => {
    mergeInto(parts, lead, into.id, by, moving);
    for (const { id } of items.ofMatter(from.matter_id)) items.update(id, { matter_id: into.matter_id });
    // "Fixed" was said of one half, so it no longer proposes closing.
    for (const { id, role, awaits_review } of moving) items.setAwaitsReview(id, awaits_review && role !== 'fix');
    withdrawSecondTickets(parts, history, (ours, theirs) => weight(parts, ours) > weight(parts, theirs), by);
    takeBackRepeatedRows(parts, from.accepted_by ? [...moving, ...staying] : moving, items.get(into.id));
    confirmJoin(parts, lead, items.get(into.id));
  });
}

function checkedPair({ findings, items }: Parts, findingId: string, intoId: string): [OpenItem, OpenItem] {
  const refusal = (hint: string): Failure => new Failure('invalid_request', hint);
  const mention = items.mentionOf(findings.get(findingId));
  if (!mention || mention.role === 'fix')
    throw refusal('This finding has no item of its own. If it is open work, change its class first.');
  const [from, into] = [items.get(mention.item_id), items.get(intoId)];
  if (from.id === into.id) throw refusal('This finding already belongs to that item. Choose another.');
  if (from.site !== into.site)
    throw refusal("That item is another site's. If a recording has the wrong site, correct that first.");
  if (hasEnded(from)) throw refusal(`This finding's item was ${from.state}. Reopen it first.`);
  if (hasEnded(into)) throw refusal(`The item to join was ${into.state}. Reopen it first.`);
  return [from, into];
}

/** The action that has got further stands. Of two that are level, a hazard's does. */
function weight({ requests }: Parts, claim: Claim): number {
  const stages = [requests.get(claim.request_id).status === 'pending', !!claim.delivery, hasGoneOut(claim)];
  return 2 * stages.lastIndexOf(true) + Number(!!riskOf(claim.mention));
}

function takeBackRepeatedRows(parts: Parts, mentions: Mention[], item: OpenItem): void {
  for (const finding of mentions) {
    if (outcomeOf(finding, parts)?.raised_as === 'suggestion' && isMereRepeat(parts, { finding, item }))
      takeBack(parts, parts.findings.raisedAs(finding)!);
  }
}

/** The reviewer vouches for the join, and not for the matter: what was unreviewed stays so until someone accepts it. */
function confirmJoin({ items }: Parts, joined: Mention, item: OpenItem): void {
  const { lead } = standingOf(items.mentions(item.id));
  if (lead.id === joined.id) return;
  items.setAwaitsReview(joined.id, false);
  if (joined.awaits_review && !item.accepted_by) items.setAwaitsReview(lead.id, true);
}
