import { randomUUID } from 'node:crypto';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, DAY, HOUR, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';
import type { Coverage } from '../findings/coverage.ts';
import type { Settings } from '../settings/settings.ts';
import { localDate } from '../settings/shifts.ts';
import { HANDOVER_LEAD, incomingShift } from './due.ts';
import { type SheetRow, sheetRows } from './sheet-rows.ts';
import type { ItemStore } from './store.ts';

export interface SheetContent {
  rows: SheetRow[];
  /** The ids of the site's transcripts that have not been evaluated. */
  unevaluated: string[];
}

/** A sheet as it stands now. */
export interface Draft {
  site: string;
  /** The incoming shift, where the site has shift times. */
  shift: string | null;
  date: string;
  content: SheetContent;
}

export interface FrozenSheet extends Draft {
  id: string;
  acknowledged_by: string;
  acknowledged_at: Timestamp;
  /** When the next handover can begin. */
  current_until: Timestamp;
}

interface SheetParts {
  db: Database;
  items: ItemStore;
  settings: Settings;
  audit: AuditTrail;
  clock: Clock;
  coverage(): Coverage;
}

/** For a site that has not given its shift times. */
const USUAL_SHIFT = 8 * HOUR;

/** A site's handover sheets: the one being drawn up, and those that a lead has acknowledged. */
export class Sheets {
  readonly #parts: SheetParts;

  constructor(parts: SheetParts) {
    this.#parts = parts;
  }

  draft(site: string): Draft {
    const { items, settings, clock } = this.#parts;
    const now = clock();
    const shift = incomingShift(settings.site(site), now);
    const last = this.latest(site);
    const previous = last
      ? { since: last.acknowledged_at, rows: last.content.rows }
      : { since: timestamp(now, -DAY / 2) };
    const unevaluated = this.#parts.coverage().unevaluated(now, 100, site);
    const content = { rows: sheetRows(items, site, previous), unevaluated };
    return { site, shift: shift?.name ?? null, date: shift?.date ?? localDate(now), content };
  }

  /** `seen` is the `digestOf` the draft that the lead has read. Nobody signs for what they were not shown. */
  acknowledge(site: string, name: string, seen: string | undefined): FrozenSheet {
    const { db, settings, audit, clock } = this.#parts;
    const now = clock();
    const draft = this.draft(site);
    if (seen !== undefined && seen !== digestOf(draft))
      throw new Failure(
        'sheet_changed',
        'The sheet has changed since it was shown. Read it again, then acknowledge it.',
      );
    const end = incomingShift(settings.site(site), now)?.end ?? timestamp(now, USUAL_SHIFT);
    const signed = { acknowledged_by: name, acknowledged_at: timestamp(now) };
    const sheet = { ...draft, ...signed, id: randomUUID(), current_until: timestamp(end, -HANDOVER_LEAD) };
    db.transaction(() => {
      db.insert('sheets', sheet);
      audit.record(name, 'sheet.acknowledged', sheet.id, { site });
    });
    return sheet;
  }

  get(id: string): FrozenSheet {
    const sheet = this.#parts.db.get<FrozenSheet>('SELECT * FROM sheets WHERE id = ?', id);
    if (!sheet) throw new Failure('sheet_not_found', "There is no such sheet. List the site's sheets for their ids.");
    return sheet;
  }

  latest(site: string): FrozenSheet | undefined {
    return this.#parts.db.get('SELECT * FROM sheets WHERE site = ? ORDER BY rowid DESC LIMIT 1', site);
  }

  /** The acknowledged sheet that the present shift works from. */
  current(site: string): FrozenSheet | undefined {
    const sheet = this.latest(site);
    return sheet && timestamp(this.#parts.clock()) < sheet.current_until ? sheet : undefined;
  }

  /** The sheet that took over from this one, or else how things stand now. */
  following({ id, site }: FrozenSheet): Draft {
    const sql =
      'SELECT * FROM sheets WHERE site = ? AND rowid > (SELECT rowid FROM sheets WHERE id = ?) ORDER BY rowid';
    return this.#parts.db.get<FrozenSheet>(sql, site, id) ?? this.draft(site);
  }

  /** Newest first. */
  list(site: string, limit: number): Omit<FrozenSheet, 'content' | 'current_until'>[] {
    const sql = `SELECT id, site, shift, date, acknowledged_by, acknowledged_at FROM sheets
      WHERE site = ? ORDER BY rowid DESC LIMIT ?`;
    return this.#parts.db.all(sql, site, limit);
  }

  /** The sites that are set up, and any other that has an open item, a sheet or a recent transcript. */
  sites(): string[] {
    const sql = `SELECT site FROM items WHERE state = 'open' UNION SELECT site FROM sheets
      UNION SELECT coalesce(labels ->> 'site', '') FROM (SELECT * FROM artifacts ORDER BY seq DESC LIMIT 500)
      WHERE kind = 'transcript'`;
    const { db, settings } = this.#parts;
    return [...new Set([...settings.values.sites.map(({ name }) => name), ...db.values<string>(sql)])];
  }
}

export function digestOf({ content }: Draft): string {
  return sha256(JSON.stringify(content));
}
