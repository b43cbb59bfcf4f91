import type { ArtifactRow } from '../artifacts/artifact.ts';
import type { Database } from '../db/database.ts';

/** SQL for a list that is bound as one parameter, made by `idsOf` or `JSON.stringify`. */
export const LIST = '(SELECT value FROM json_each(?))';

export function idsOf(records: { id: string }[]): string {
  return JSON.stringify(records.map(({ id }) => id));
}

/** An artifact and everything below it, oldest first. */
export function withDescendants(db: Database, id: string): ArtifactRow[] {
  const sql = `WITH RECURSIVE tree (id) AS (
      SELECT ? UNION SELECT artifacts.id FROM artifacts JOIN tree ON parent_artifact_id = tree.id)
    SELECT * FROM artifacts WHERE id IN tree ORDER BY seq`;
  return db.all(sql, id);
}

/** The recording that an artifact belongs to: its transcript, corrected versions, summaries and audio. Oldest first. */
export function familyOf(db: Database, id: string): ArtifactRow[] {
  const parent = db.value<string | null>('SELECT parent_artifact_id FROM artifacts WHERE id = ?', id);
  return parent ? familyOf(db, parent) : withDescendants(db, id);
}

/** The families of these artifacts and of every identical copy, since a copy holds the same words. Oldest first. */
export function withCopies(db: Database, ids: string[]): ArtifactRow[] {
  const found = new Map<string, ArtifactRow>();
  const queue = new Set(ids);
  for (const id of queue) {
    for (const member of found.has(id) ? [] : familyOf(db, id)) {
      found.set(member.id, member);
      for (const copy of copiesOf(db, member)) queue.add(copy);
    }
  }
  return [...found.values()].sort((a, b) => a.seq - b.seq);
}

/** All transcripts with no speech are alike, whatever they were made from, so those are not copies. */
function copiesOf(db: Database, { kind, sha256 }: ArtifactRow): string[] {
  if (kind === 'document') return [];
  if (kind === 'audio') return db.values(`SELECT id FROM artifacts WHERE kind = 'audio' AND sha256 = ?`, sha256);
  const sql = `SELECT id FROM artifacts WHERE kind = 'transcript' AND sha256 = ?
    AND (SELECT words FROM artifact_index WHERE rowid = seq) != ''`;
  return db.values(sql, sha256);
}

/** Reports, and other documents outside the family, that link to it. */
export function documentsCiting(db: Database, family: ArtifactRow[]): ArtifactRow[] {
  const sql = `SELECT * FROM artifacts
    WHERE id IN (SELECT document_id FROM citations WHERE artifact_id IN ${LIST}) AND id NOT IN ${LIST}`;
  return db.all(sql, idsOf(family), idsOf(family));
}

export function sessionsOf(family: ArtifactRow[]): string[] {
  return [...new Set(family.map(({ runtime_session_id }) => runtime_session_id))];
}
