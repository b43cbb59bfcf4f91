import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';

export interface AuditEntry {
  seq: number;
  at: Timestamp;
  actor: string;
  event: string;
  /** The id or name of what it happened to. */
  subject: string;
  detail: Record<string, string | number | boolean | null | undefined>;
}

/** Who did what, and when. It outlives erasure, so it holds ids and outcomes, never anything that was said. */
export class AuditTrail {
  readonly #db: Database;
  readonly #clock: Clock;

  constructor(db: Database, clock: Clock) {
    this.#db = db;
    this.#clock = clock;
  }

  record(actor: string, event: string, subject: string, detail: AuditEntry['detail'] = {}): void {
    this.#db.insert('audit', { at: timestamp(this.#clock()), actor, event, subject, detail });
  }

  /** Newest first. */
  list(limit: number, before = Number.MAX_SAFE_INTEGER): AuditEntry[] {
    return this.#db.all('SELECT * FROM audit WHERE seq < ? ORDER BY seq DESC LIMIT ?', before, limit);
  }
}
