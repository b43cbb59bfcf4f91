import type { Timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import { labelFilter } from '../base/labels.ts';
import type { Database } from '../db/database.ts';
import { type Artifact, type ArtifactRow, describeArtifact } from './artifact.ts';
import { IS_LATEST } from './versions.ts';

export interface SearchQuery {
  /** Words that must all occur. They are never read as query syntax. */
  q?: string;
  kinds?: readonly string[];
  labels?: Record<string, unknown>;
  agentId?: string;
  /** Inclusive. */
  since?: Timestamp;
  /** Exclusive. */
  until?: Timestamp;
  limit: number;
  cursor?: string;
}

export interface SearchPage {
  /** Newest first. */
  items: (Artifact & { excerpt?: string })[];
  next_cursor: string | null;
}

/**
 * Kind, owner and labels are indexed as words beside the text. Any mix of filters is then one intersection inside FTS5,
 * which stays quick when a common word meets a rare label.
 */
export class ArtifactIndex {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(row: ArtifactRow, words: string): void {
    const sql = 'INSERT INTO artifact_index (rowid, facets, name, words) VALUES (?, ?, ?, ?)';
    this.#db.run(sql, BigInt(row.seq), facetsOf(row), row.name, words);
  }

  /** After its name or labels have changed. */
  describe(row: ArtifactRow): void {
    const sql = 'UPDATE artifact_index SET facets = ?, name = ? WHERE rowid = ?';
    this.#db.run(sql, facetsOf(row), row.name, BigInt(row.seq));
  }

  replaceWords({ seq }: ArtifactRow, words: string): void {
    this.#db.run('UPDATE artifact_index SET words = ? WHERE rowid = ?', words, BigInt(seq));
  }

  remove({ seq }: ArtifactRow): void {
    this.#db.run('DELETE FROM artifact_index WHERE rowid = ?', BigInt(seq));
  }

  search(query: SearchQuery): SearchPage {
    const terms = searchTerms(query.q ?? '');
    if (query.q?.trim() && !terms.length) return { items: [], next_cursor: null };
    const conditions = [
      ...terms.map((term) => `{name words}: ${term}`),
      ...Object.entries(labelFilter(query.labels ?? {})).map(([key, value]) => facet(key, value)),
      ...(query.agentId ? [facet('#agent', query.agentId)] : []),
      ...(query.kinds?.length ? [`(${query.kinds.map((kind) => facet('#kind', kind)).join(' OR ')})`] : []),
    ];
    const first = query.since ? this.#firstFrom(query.since) : 0;
    const end = Math.min(query.until ? this.#firstFrom(query.until) : Infinity, readCursor(query.cursor));
    // FTS5 narrows by rowid only for integers, and a JavaScript number is bound as a float.
    const bounds = [BigInt(first), BigInt(end), query.limit + 1];
    const rows = conditions.length
      ? this.#db.all<ArtifactRow>(
          `SELECT artifacts.* ${terms.length ? `, snippet(artifact_index, 2, '', '', '…', 24) AS excerpt` : ''}
           FROM artifact_index JOIN artifacts ON seq = artifact_index.rowid
           WHERE artifact_index MATCH ? AND artifact_index.rowid >= ? AND artifact_index.rowid < ? AND ${IS_LATEST}
           ORDER BY artifact_index.rowid DESC LIMIT ?`,
          conditions.join(' AND '),
          ...bounds,
        )
      : this.#db.all<ArtifactRow>(
          `SELECT * FROM artifacts WHERE seq >= ? AND seq < ? AND ${IS_LATEST} ORDER BY seq DESC LIMIT ?`,
          ...bounds,
        );
    const page = rows.slice(0, query.limit);
    return {
      items: page.map(describeArtifact),
      next_cursor: rows.length > page.length ? String(page.at(-1)?.seq) : null,
    };
  }

  #firstFrom(time: Timestamp): number {
    const sql = 'SELECT seq FROM artifacts WHERE created_at >= ? ORDER BY created_at, seq LIMIT 1';
    return this.#db.value<number>(sql, time) ?? Number.MAX_SAFE_INTEGER;
  }
}

function facet(key: string, value: string): string {
  return `facet${sha256(`${key}=${value}`).slice(0, 24)}`;
}

function facetsOf({ kind, agent_id, labels }: ArtifactRow): string {
  return Object.entries({ ...labels, '#kind': kind, '#agent': agent_id })
    .map(([key, value]) => facet(key, value))
    .join(' ');
}

/** Each word as a quoted phrase. Longer words match as prefixes, for plurals and German compounds. */
function searchTerms(q: string): string[] {
  const words = q.split(/\s+/).map((word) => word.replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ').trim());
  return [...new Set(words.filter(Boolean))].map((word) => `"${word}"${/\p{L}{4}$/u.test(word) ? '*' : ''}`);
}

function readCursor(cursor: string | undefined): number {
  if (!cursor) return Number.MAX_SAFE_INTEGER;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new Failure('invalid_request', 'cursor: pass the next_cursor of the previous page.');
}
