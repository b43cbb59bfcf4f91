import { randomUUID } from 'node:crypto';
import { type Clock, DAY, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { riskOf } from '../findings/risk.ts';
import type { Settings } from '../settings/settings.ts';
import type { Delivery } from '../tools/outbox.ts';
import { usualDue } from './due.ts';
import type { Comment, ItemState, Mention, OpenItem } from './item.ts';

/** For how long a matter that is not open is recognised when it comes back. */
const MEMORY = 90 * DAY;

const MENTIONS = `SELECT findings.*, item_id, role, awaits_review, labels ->> 'shift' AS shift,
    coalesce(labels ->> 'shift_date', substr(artifacts.created_at, 1, 10)) AS shift_date
  FROM mentions JOIN findings ON findings.id = finding_id JOIN artifacts ON artifacts.id = artifact_id`;

const OF_MATTER = 'item_id IN (SELECT id FROM items WHERE matter_id = ?)';

/** Items, their mentions and their comments, as rows. */
export class ItemStore {
  readonly #db: Database;
  readonly #settings: Settings;
  readonly #clock: Clock;

  constructor(db: Database, settings: Settings, clock: Clock) {
    this.#db = db;
    this.#settings = settings;
    this.#clock = clock;
  }

  find(id: string): OpenItem | undefined {
    return this.#db.get('SELECT * FROM items WHERE id = ?', id);
  }

  get(id: string): OpenItem {
    const item = this.find(id);
    if (!item) throw new Failure('item_not_found', 'There is no such item. List the items for their ids.');
    return item;
  }

  /** Oldest first. Without a site, those of every site. */
  inState(state: ItemState, site?: string): OpenItem[] {
    const sql = 'SELECT * FROM items WHERE state = ? AND coalesce(site = ?, 1) ORDER BY rowid';
    return this.#db.all(sql, state, site ?? null);
  }

  /** How many of a site's items have only a pending question or approval to keep them in view. */
  countUndecided(site: string): number {
    const sql = `SELECT count(DISTINCT item_id) FROM items JOIN mentions ON item_id = items.id
      JOIN findings ON findings.id = finding_id JOIN findings AS raised USING (fingerprint)
      JOIN requests ON requests.id = raised.request_id WHERE state = 'undecided' AND items.site = ? AND in_attention`;
    return this.#db.value<number>(sql, site)!;
  }

  /** Closed or dismissed, the latest first. */
  ended({ site, since = '', limit = -1 }: { site?: string; since?: Timestamp; limit?: number }): OpenItem[] {
    const sql = 'SELECT * FROM items WHERE ended_at >= ? AND coalesce(site = ?, 1) ORDER BY ended_at DESC LIMIT ?';
    return this.#db.all(sql, since, site ?? null, limit);
  }

  /** In the order in which they ended. Only the last can be open. */
  ofMatter(matterId: string): OpenItem[] {
    return this.#db.all('SELECT * FROM items WHERE matter_id = ? ORDER BY ended_at NULLS LAST, rowid', matterId);
  }

  mentions(itemId: string): Mention[] {
    return this.#db.all(`${MENTIONS} WHERE item_id = ? ORDER BY mentions.rowid`, itemId);
  }

  history(matterId: string): Mention[] {
    return this.#db.all(`${MENTIONS} WHERE ${OF_MATTER} ORDER BY mentions.rowid`, matterId);
  }

  /** For the moment in which two twins are both mentions. Otherwise use `mentionOf`. */
  mention(findingId: string): Mention | undefined {
    return this.#db.get(`${MENTIONS} WHERE finding_id = ?`, findingId);
  }

  /** The mention that this finding is, or that its twin in another copy or version of the transcript is. */
  mentionOf({ fingerprint }: Pick<StoredFinding, 'fingerprint'>): Mention | undefined {
    return this.#db.get(`${MENTIONS} WHERE fingerprint = ?`, fingerprint);
  }

  /** What a new finding at this site may repeat: the first and the latest report of each item. */
  recognisable(site: string): Mention[] {
    const sql = `${MENTIONS} WHERE item_id IN (
        SELECT id FROM items WHERE state IN ('undecided', 'open', 'closed', 'dismissed') AND site = ?
          AND (state = 'open' OR coalesce(ended_at, created_at) >= ?)
      ) AND (role = 'first' OR mentions.rowid = (
        SELECT max(rowid) FROM mentions AS others WHERE others.item_id = mentions.item_id AND role = 'repeat'
      )) ORDER BY mentions.rowid`;
    return this.#db.all(sql, site, timestamp(this.#clock(), -MEMORY));
  }

  /** The latest action that was approved for an item, and not withdrawn if there is such a one. */
  ticket(itemId: string): Delivery | undefined {
    const sql = `SELECT deliveries.* FROM mentions JOIN findings ON findings.id = finding_id
      JOIN findings AS raised USING (fingerprint) JOIN deliveries ON deliveries.request_id = raised.request_id
      WHERE item_id = ? ORDER BY deliveries.state = 'withdrawn', deliveries.rowid DESC`;
    return this.#db.get(sql, itemId);
  }

  comments(itemId: string): Comment[] {
    return this.#db.all('SELECT * FROM item_comments WHERE item_id = ? ORDER BY rowid', itemId);
  }

  comment(id: string): Comment | undefined {
    return this.#db.get('SELECT * FROM item_comments WHERE id = ?', id);
  }

  /** A hazard is open from the start, so that it outlives a question that nobody answers. */
  create(finding: StoredFinding, matterId?: string): OpenItem {
    const id = randomUUID();
    const created_at = timestamp(this.#clock());
    this.#db.insert('items', { id, matter_id: matterId ?? id, site: finding.site, state: 'undecided', created_at });
    this.attach(finding, id, 'first');
    return this.get(id);
  }

  attach(finding: StoredFinding, itemId: string, role: Mention['role']): void {
    const isHazard = role !== 'fix' && !!riskOf(finding);
    // Only the latest word on a matter can propose closing it.
    this.#db.run(`UPDATE mentions SET awaits_review = 0 WHERE item_id = ? AND role = 'fix'`, itemId);
    const awaits_review = isHazard || role === 'fix';
    this.#db.insert('mentions', { finding_id: finding.id, item_id: itemId, role, awaits_review });
    if (isHazard) this.open(itemId, true);
  }

  /** The item goes too if that was its last evidence. */
  detach(findingId: string): void {
    this.#db.run('DELETE FROM mentions WHERE finding_id = ?', findingId);
  }

  /** Makes an item quote the corrected words. */
  replaceMention(findingId: string, correctedId: string): void {
    this.#db.run('UPDATE mentions SET finding_id = ? WHERE finding_id = ?', correctedId, findingId);
  }

  setAwaitsReview(findingId: string, awaits: boolean): void {
    this.#db.run('UPDATE mentions SET awaits_review = ? WHERE finding_id = ?', Number(awaits), findingId);
  }

  open(id: string, isHazard: boolean): void {
    const { site, due_date } = this.get(id);
    const due = due_date ? {} : usualDue(this.#settings.site(site), this.#clock(), isHazard);
    this.update(id, { ...due, state: 'open', ended_at: null, ended_by: null });
  }

  end(id: string, state: 'closed' | 'dismissed', by: string): void {
    this.#db.run('UPDATE mentions SET awaits_review = 0 WHERE item_id = ?', id);
    this.update(id, { state, ended_at: timestamp(this.#clock()), ended_by: by });
  }

  update(id: string, changes: Partial<OpenItem>): void {
    this.#db.update('items', id, changes);
  }
}
