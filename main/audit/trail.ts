import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import { toCsv } from '../base/csv.ts';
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

export interface DescribedEntry extends AuditEntry {
  /** The subject's title or name. It is looked up on reading, and so is gone once that has been erased. */
  about: string | null;
}

export interface AuditQuery {
  limit?: number;
  /** The `seq` of the last entry of the previous page. */
  cursor?: number;
  /** Inclusive. */
  since?: Timestamp;
  /** Exclusive. */
  until?: Timestamp;
  /** Also the routine entry that each tool call leaves. */
  tool_calls?: boolean;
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

  /** It reads the whole trail, so it is for rare work. */
  has(event: string, subject: string): boolean {
    return this.#db.value('SELECT 1 FROM audit WHERE event = ? AND subject = ?', event, subject) !== undefined;
  }

  /** Newest first. */
  list(query: AuditQuery = {}): DescribedEntry[] {
    const { limit = -1, cursor = Number.MAX_SAFE_INTEGER, since = '', until = '~', tool_calls = false } = query;
    const sql = `SELECT audit.*, coalesce(
        (SELECT title FROM request_items WHERE request_id = subject AND id = detail ->> 'row'),
        (SELECT coalesce(body ->> 'operation', body ->> 'question') FROM requests WHERE id = subject),
        (SELECT title FROM mentions JOIN findings ON id = finding_id WHERE item_id = subject AND role = 'first'),
        (SELECT name FROM artifacts WHERE id = subject)) AS about
      FROM audit WHERE seq < ? AND at >= ? AND at < ? AND (? OR event != 'tool.called') ORDER BY seq DESC LIMIT ?`;
    return this.#db.all(sql, cursor, since, until, Number(tool_calls), limit);
  }

  /** Oldest first. */
  csv(query: AuditQuery): Promise<string> {
    return toCsv(['at', 'actor', 'event', 'subject', 'about', 'detail'], this.list(query).reverse());
  }
}
