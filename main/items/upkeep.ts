import { randomUUID } from 'node:crypto';
import type { Analyst } from '../analyst/analysis.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import { accept } from './decisions.ts';
import { hasEnded, type OpenItem, standingOf } from './item.ts';
import type { ItemStore } from './store.ts';

interface UpkeepParts {
  db: Database;
  items: ItemStore;
  analyst: Analyst;
  audit: AuditTrail;
  clock: Clock;
}

/** What people do to an open item. */
export class Upkeep {
  readonly #parts: UpkeepParts;

  constructor(parts: UpkeepParts) {
    this.#parts = parts;
  }

  assign(id: string, changes: Partial<Pick<OpenItem, 'owner' | 'due_date' | 'due_shift'>>, by: string): void {
    if (Object.values(changes).every((value) => value === undefined))
      throw new Failure('invalid_request', 'Give an owner, a due date or a due shift.');
    this.#change(id, 'item.assigned', by, () => this.#parts.items.update(id, changes));
  }

  async comment(id: string, text: string, by: string): Promise<void> {
    const { db, analyst, clock } = this.#parts;
    const comment = { id: randomUUID(), item_id: id, author: by, text, masked_text: await analyst.mask(text) };
    this.#change(id, 'item.commented', by, () =>
      db.insert('item_comments', { ...comment, created_at: timestamp(clock()) }),
    );
  }

  /** The item is real and still open, and what was joined to it belongs there. */
  confirm(id: string, by: string): void {
    const { items } = this.#parts;
    this.#change(id, 'item.confirmed', by, (item) => {
      checkNotEnded(item);
      for (const mention of items.mentions(id)) accept(items, mention, by);
    });
  }

  close(id: string, by: string): void {
    const { items } = this.#parts;
    this.#change(id, 'item.closed', by, (item) => {
      checkNotEnded(item);
      if (standingOf(items.mentions(id)).unconfirmed.length) {
        throw new Failure(
          'item_unconfirmed',
          'A later hazard was joined to this item and would be closed with it. Confirm that it is the same, or split it off.',
        );
      }
      items.end(id, 'closed', by);
    });
  }

  reopen(id: string, by: string): void {
    const { items } = this.#parts;
    this.#change(id, 'item.reopened', by, (item) => {
      if (!hasEnded(item)) throw new Failure('already_decided', 'This item is already open.');
      if (items.ofMatter(item.matter_id).at(-1)?.id !== id)
        throw new Failure('invalid_request', 'This matter has come up again since. Use its later item.');
      accept(items, standingOf(items.mentions(id)).lead, by);
    });
  }

  #change(id: string, event: string, by: string, write: (item: OpenItem) => void): void {
    const { db, items, audit } = this.#parts;
    db.transaction(() => {
      write(items.get(id));
      audit.record(by, event, id);
    });
  }
}

function checkNotEnded(item: OpenItem): void {
  if (hasEnded(item)) throw new Failure('already_decided', `This item was already ${item.state} by ${item.ended_by}.`);
}
