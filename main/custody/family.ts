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

function copiesOf(db: Database, { kind, sha256, runtime_session_id }: ArtifactRow): string[] {
  if (kind === 'document') return [];
  if (kind === 'audio') return db.values(`SELECT id FROM artifacts WHERE kind = 'audio' AND sha256 = ?`, sha256);
  // All transcripts with no speech are alike, whatever they were made from, so those are copies only by their file.
  const sql = `SELECT id FROM artifacts WHERE kind = 'transcript' AND sha256 = ?
      AND (SELECT words FROM artifact_index WHERE rowid = seq) != ''
    UNION SELECT id FROM artifacts WHERE +kind = 'transcript' AND runtime_session_id IN ${LIST}`;
  return db.values(sql, sha256, JSON.stringify(runsOfSameFile(db, runtime_session_id)));
}

/** The other runs that were given the very same audio file, whatever became of them. */
function runsOfSameFile(db: Database, runId: string): string[] {
  const hashes = `SELECT DISTINCT result ->> 'sha256' FROM steps WHERE run_id = ? AND result ->> 'sha256' IS NOT NULL`;
  const sql = `SELECT DISTINCT run_id FROM steps WHERE result ->> 'sha256' = ? AND run_id != ?`;
  return db.values<string>(hashes, runId).flatMap((hash) => db.values<string>(sql, hash, runId));
}

/** Reports, and other documents outside the family, that link to it. */
export function documentsCiting(db: Database, family: ArtifactRow[]): ArtifactRow[] {
  const sql = `SELECT * FROM artifacts
    WHERE id IN (SELECT document_id FROM citations WHERE artifact_id IN ${LIST}) AND id NOT IN ${LIST}`;
  return db.all(sql, idsOf(family), idsOf(family));
}

/** The sessions that stored a family, and the runs of the same file that failed or were cancelled before they could. */
export function sessionsOf(db: Database, family: ArtifactRow[]): string[] {
  const storing = new Set(family.map(({ runtime_session_id }) => runtime_session_id));
  return [...new Set([...storing].flatMap((id) => [id, ...runsOfSameFile(db, id)]))];
}
