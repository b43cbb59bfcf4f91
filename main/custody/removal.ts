// The two ways in which content goes. They need only a database, so the same code serves the store and its backups.
import type { ArtifactRow } from '../artifacts/artifact.ts';
import { ArtifactIndex } from '../artifacts/search.ts';
import type { Database } from '../db/database.ts';
import { actionsOf } from './actions.ts';
import { idsOf, LIST, sessionsOf, withCopies } from './family.ts';
import { quotesOf, removeDepositApprovals, removeNotes, removeRequests, removeSections } from './quotes.ts';
import { noteRemoval } from './state.ts';

/** What an erasure is of. A backup may hold the run that made a recording and not yet its transcript. */
export interface Target {
  ids: string[];
  sessions: string[];
  /** What keeps a watched folder from offering its file again. */
  watched: string[];
}

/** Removes the content and what quotes it. Rows, labels and hashes stay. */
export function expire(db: Database, artifacts: ArtifactRow[]): void {
  if (!artifacts.length) return;
  const index = new ArtifactIndex(db);
  const ids = idsOf(artifacts);
  db.transaction(() => {
    for (const { artifact_id, tool, sent_at } of actionsOf(db, artifacts)) {
      if (sent_at) db.run(`INSERT OR IGNORE INTO disclosures VALUES (?, 'action', ?, ?)`, artifact_id, tool, sent_at);
    }
    removeQuotes(db, artifacts, 'Expired transcript');
    db.run(`DELETE FROM findings WHERE artifact_id IN ${LIST}`, ids);
    db.run(`DELETE FROM drafts WHERE artifact_id IN ${LIST}`, ids);
    db.run(`DELETE FROM citations WHERE document_id IN ${LIST}`, ids);
    db.run(`UPDATE artifacts SET availability = 'expired' WHERE id IN ${LIST}`, ids);
    for (const artifact of artifacts) {
      db.run('DELETE FROM artifact_contents WHERE seq = ?', artifact.seq);
      index.replaceWords(artifact, '');
    }
    noteRemoval(db);
  });
}

/** Removes the rows too, and whatever cascades from them. */
export function erase(db: Database, { ids, sessions, watched }: Target): void {
  db.transaction(() => {
    db.run(`INSERT OR IGNORE INTO watched (id) SELECT value FROM ${LIST}`, JSON.stringify(watched));
    const family = withCopies(db, ids);
    const allSessions = [...sessions, ...sessionsOf(db, family)];
    const runIds = JSON.stringify(allSessions);
    // An empty name would make a parked run ask for its recording when it replays.
    db.run(
      `UPDATE runs SET trigger_event = json_set(trigger_event, '$.file', '(erased)')
       WHERE id IN ${LIST} AND trigger_event ->> 'file' IS NOT NULL`,
      runIds,
    );
    stopTranscribing(db, runIds);
    removeQuotes(db, family, 'Erased recording');
    removeDepositApprovals(db, allSessions, family);
    for (const artifact of family) new ArtifactIndex(db).remove(artifact);
    db.run(`DELETE FROM artifacts WHERE id IN ${LIST}`, idsOf(family));
    noteRemoval(db);
  });
}

/**
 * Leaves no trace of deleted text in the database's files. `secure_delete` and FTS5's `secure-delete` are not enough: a
 * page that was rebalanced keeps stale cells in its free space, and the index keeps the first word of a page as its key.
 */
export function compact(db: Database): void {
  // `optimize` rewrites the index only if it has two segments, so a row is added for the moment.
  db.transaction(() => {
    db.run(`INSERT INTO artifact_index (rowid, words) VALUES (0, '0')`);
    db.run(`INSERT INTO artifact_index (artifact_index) VALUES ('optimize')`);
    db.run('DELETE FROM artifact_index WHERE rowid = 0');
  });
  db.sqlite.exec('VACUUM');
  emptyJournal(db);
}

export function emptyJournal(db: Database): void {
  if (db.sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true })) throw new Error('The database has a reader.');
}

function removeQuotes(db: Database, artifacts: ArtifactRow[], heading: string): void {
  removeRequests(db, quotesOf(db, artifacts));
  removeNotes(db, artifacts);
  removeSections(db, artifacts, heading);
}

/** An unfinished run would store more of the recording if it went on or were retried, and its hint may name the file. */
function stopTranscribing(db: Database, runIds: string): void {
  const stopped = db.values<string>(
    `UPDATE runs SET cancelling = 1, state = 'running', needs_attention = 0, result = NULL, error = NULL
     WHERE id IN ${LIST} AND state IN ('running', 'waiting', 'failed') AND NOT cancelling
       AND definition ->> 'program' != 'transcript-evaluation'
       AND NOT EXISTS (SELECT 1 FROM steps WHERE run_id = runs.id AND name = 'search')
     RETURNING id`,
    runIds,
  );
  db.run(`DELETE FROM requests WHERE run_id IN ${LIST} AND in_attention`, JSON.stringify(stopped));
}
