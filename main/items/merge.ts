import { randomUUID } from 'node:crypto';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';
import { riskOf } from '../findings/risk.ts';
import { hasEnded, type Mention, type OpenItem, standingOf } from './item.ts';
import type { ItemStore } from './store.ts';

export interface MergeParts {
  db: Database;
  items: ItemStore;
  audit: AuditTrail;
  clock: Clock;
}

/** Whether its item would go with this mention, and take along what a person has entered or decided. */
export function holdsWork(parts: MergeParts, { item_id, role }: Mention): boolean {
  const { items } = parts;
  const item = items.get(item_id);
  if (role === 'fix' || items.mentions(item_id).filter((other) => other.role !== 'fix').length > 1) return false;
  return hasEnded(item) || isAssigned(parts, item) || items.comments(item_id).length > 0;
}

/**
 * Gives another item all that people have entered on a mention's item, which then goes. Each of the `moving` mentions
 * follows, unless its twin is there already.
 */
export function mergeInto(parts: MergeParts, mention: Mention, intoId: string, by: string, moving = [mention]): void {
  const { db, items, audit } = parts;
  const [from, into] = [items.get(mention.item_id), items.get(intoId)];
  for (const table of ['item_comments', 'hazard_reports'])
    db.run(`UPDATE ${table} SET item_id = ? WHERE item_id = ?`, into.id, from.id);
  carryAssignment(parts, from, into, by);
  items.update(into.id, { accepted_by: into.accepted_by ?? from.accepted_by });
  if (from.state === 'open') items.open(into.id, !!riskOf(mention));

  for (const one of moving) {
    items.detach(one.id);
    if (!items.mentionOf(one)) items.attach(one, into.id, one.role === 'fix' ? 'fix' : 'repeat');
  }
  // The hazard has been reviewed. Only the join, if there is one, has not.
  if (from.accepted_by && riskOf(mention) && !mention.awaits_review)
    items.setAwaitsReview(standingOf(items.mentions(into.id)).lead.id, false);
  audit.record(by, 'item.merged', into.id, { item: from.id, finding: mention.id });
}

/** An item has one owner and one due shift. Where both were assigned, a comment keeps what has to give way. */
function carryAssignment(parts: MergeParts, from: OpenItem, into: OpenItem, by: string): void {
  const { db, items, audit, clock } = parts;
  if (!isAssigned(parts, from) || assignmentOf(from) === assignmentOf(into)) return;
  if (!isAssigned(parts, into)) {
    items.update(into.id, { owner: from.owner, due_date: from.due_date, due_shift: from.due_shift });
    return audit.record(by, 'item.assigned', into.id);
  }
  const text = `Merged with an item from ${from.site} (${assignmentOf(from)}).`;
  const comment = { id: randomUUID(), item_id: into.id, author: by, text, masked_text: text };
  db.insert('item_comments', { ...comment, created_at: timestamp(clock()) });
}

/** Every open item has a due date, so only the audit trail tells whether a person chose it. */
function isAssigned({ audit }: MergeParts, { id, owner, accepted_by }: OpenItem): boolean {
  return !!owner || !!accepted_by || audit.has('item.assigned', id);
}

function assignmentOf({ owner, due_date, due_shift }: OpenItem): string {
  return `owner: ${owner ?? 'none'}; due: ${[due_date, due_shift].filter(Boolean).join(' ') || 'none'}`;
}
