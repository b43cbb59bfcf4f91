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
  return [...new Set([...storing].flatMap((id) => [id, ...runsOfSameFile(db, id), ...falseStarts(db, id)]))];
}

/**
 * The runs that were to transcribe the same file, and never got it to the audio server. They are known by its content or
 * its path. Recorders use a name again, so a later run is left alone if its file is known to be another.
 */
function falseStarts(db: Database, runId: string): string[] {
  const sql = `SELECT other.id FROM runs AS own, runs AS other
      LEFT JOIN steps AS noted ON noted.run_id = other.id AND noted.name = 'identify file'
    WHERE own.id = ? AND other.state IN ('running', 'waiting', 'failed', 'cancelled')
      AND NOT EXISTS (SELECT 1 FROM steps WHERE run_id = other.id AND result ->> 'sha256' IS NOT NULL)
      AND NOT EXISTS (SELECT 1 FROM artifacts WHERE runtime_session_id = other.id)
      AND (noted.result ->> 'offered_sha256' IN (SELECT result ->> 'sha256' FROM steps WHERE run_id = own.id)
        OR other.trigger_event ->> 'file' = own.trigger_event ->> 'file'
          AND (other.rowid < own.rowid OR noted.result IS NULL AND other.trigger_event ->> 'type' != 'folder'))`;
  return db.values(sql, runId);
}
