import type { Requests } from '../attention/requests.ts';
import type { Findings, StoredFinding } from '../findings/findings.ts';
import { outcomeOf } from '../findings/outcome.ts';
import { riskOf } from '../findings/risk.ts';
import type { Outbox } from '../tools/outbox.ts';
import { hasEnded, type Mention } from './item.ts';
import type { ItemStore } from './store.ts';

interface DecisionParts {
  requests: Requests;
  findings: Findings;
  outbox: Outbox;
  items: ItemStore;
}

/** Makes items follow what is decided in Attention, in the decision's own transaction. */
export function followDecisions(parts: DecisionParts): void {
  const { requests, findings, items } = parts;
  const live = (finding: StoredFinding | undefined): Mention[] => {
    const mention = finding && items.mentionOf(finding);
    return mention && !hasEnded(items.get(mention.item_id)) ? [mention] : [];
  };

  requests.on('itemDecided', ({ id, request_id, decision, decided_by }) => {
    // An outside agent chooses its own row ids, and could choose a finding's.
    const finding = findings.find(id);
    for (const mention of live(finding?.request_id === request_id ? finding : undefined)) {
      if (decision === 'accepted') accept(items, mention, decided_by!);
      else dismiss(parts, mention, decided_by!);
    }
  });

  requests.on('settled', ({ id, type, status, answered_by }) => {
    for (const mention of findings.raisedIn(id).flatMap(live)) {
      if (status === 'expired' || status === 'cancelled') keepRepeats(items, mention);
      else if (type === 'question') continue;
      // Denying refuses the ticket. It does not say that the danger is over.
      else if (status === 'approved' || riskOf(mention)) accept(items, mention, answered_by!);
      else dismiss(parts, mention, answered_by!);
    }
  });
}

/** Whoever accepts an item owns it until they name someone else. */
export function accept(items: ItemStore, mention: Mention, by: string): void {
  const { id, accepted_by, owner } = items.get(mention.item_id);
  items.setAwaitsReview(mention.id, false);
  items.open(id, !!riskOf(mention));
  items.update(id, { accepted_by: accepted_by ?? by, owner: owner ?? by });
}

/** Ends the item, unless someone has accepted it or another of its mentions is still to be looked at. */
function dismiss(parts: DecisionParts, mention: Mention, by: string): void {
  const { items } = parts;
  items.setAwaitsReview(mention.id, false);
  const others = items.mentions(mention.item_id).filter(({ id, role }) => id !== mention.id && role !== 'fix');
  const waits = others.some(
    (other) => (other.awaits_review && riskOf(other)) || outcomeOf(other, parts)?.decision === 'pending',
  );
  if (!waits && !items.get(mention.item_id).accepted_by) items.end(mention.item_id, 'dismissed', by);
}

/** Repeats were not raised because this mention was waiting. Now that it no longer is, its item keeps them in view. */
function keepRepeats(items: ItemStore, { id, item_id }: Mention): void {
  const hasRepeats = items.mentions(item_id).some(({ role }) => role === 'repeat');
  if (!hasRepeats || items.get(item_id).state !== 'undecided') return;
  items.setAwaitsReview(id, true);
  items.open(item_id, false);
}
