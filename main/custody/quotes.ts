import { type ArtifactRow, artifactUri, linkedArtifacts } from '../artifacts/artifact.ts';
import { ArtifactIndex } from '../artifacts/search.ts';
import { searchableWords } from '../artifacts/store.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';
import { documentsCiting, idsOf, LIST } from './family.ts';
import type { Parts } from './parts.ts';

/** The places in Attention that quote one artifact. */
export interface Quote {
  artifact_id: string;
  request_id: string;
  /** One row of a question, or null for the whole request. */
  row: string | null;
}

/** Our own requests quote through their findings. An agent's are known by the links in them. */
export function quotesOf(db: Database, artifacts: ArtifactRow[]): Quote[] {
  const raised = db.all<Quote>(
    // A row whose finding became an action later is no longer that finding's request.
    `SELECT artifact_id, request_id, NULL AS row FROM findings JOIN requests ON requests.id = request_id
     WHERE artifact_id IN ${LIST} AND type = 'approval'
     UNION ALL SELECT artifact_id, request_items.request_id, id FROM findings JOIN request_items USING (id)
     WHERE artifact_id IN ${LIST}`,
    idsOf(artifacts),
    idsOf(artifacts),
  );
  const asked = db.all<Omit<Quote, 'artifact_id'> & { text: string }>(
    `SELECT id AS request_id, NULL AS row, concat(body, answer) AS text FROM requests WHERE run_id IS NULL
     UNION ALL SELECT request_id, request_items.id, concat(title, description, href)
     FROM requests CROSS JOIN request_items ON request_id = requests.id WHERE run_id IS NULL`,
  );
  const ids = new Set(artifacts.map(({ id }) => id));
  const linking = asked.flatMap(({ text, ...place }) =>
    [...linkedArtifacts(text)].filter((id) => ids.has(id)).map((artifact_id) => ({ ...place, artifact_id })),
  );
  return [...raised, ...linking];
}

/** Whether a person has yet to decide it, or to see its action on its way. */
export function isOpen({ requests, outbox }: Parts, { request_id, row }: Quote): boolean {
  if (requests.get(request_id).in_attention) return row === null || !requests.item(request_id, row)?.decision;
  const delivery = outbox.ofRequest(request_id);
  return !!delivery && delivery.state !== 'sent' && delivery.state !== 'withdrawn';
}

/** One transaction, after which the parked runs that `removeRequests` has marked go on. */
export function wakingRuns<T>({ db, runs, runner }: Parts, work: () => T): T {
  const parked = runs.inState('waiting');
  const result = db.transaction(work);
  for (const { id } of parked) if (runs.get(id).state === 'running') runner.wake(id);
  return result;
}

/**
 * Deletes the rows and requests, and with them their deliveries, so that nothing is left to send and an answer that is
 * still on its way has nowhere to land. The audit trail keeps who decided them. Their runs are marked to go on.
 */
export function removeRequests(db: Database, quotes: Quote[]): void {
  const rows = quotes.filter(({ row }) => row !== null);
  const requestIds = JSON.stringify(quotes.map(({ request_id }) => request_id));
  db.run(
    `UPDATE runs SET state = 'running' WHERE state = 'waiting' AND id IN (SELECT run_id FROM requests WHERE id IN ${LIST})`,
    requestIds,
  );
  for (const { request_id, row } of rows)
    db.run('DELETE FROM request_items WHERE request_id = ? AND id = ?', request_id, row);
  for (const { request_id, row } of quotes) if (row === null) db.run('DELETE FROM requests WHERE id = ?', request_id);

  const itsRows = 'request_items WHERE request_id = requests.id';
  db.run(`DELETE FROM requests WHERE id IN ${LIST} AND NOT EXISTS (SELECT 1 FROM ${itsRows})`, requestIds);
  db.run(
    `UPDATE requests SET status = 'answered', in_attention = 0,
       (answered_by, answered_at) = (SELECT decided_by, max(decided_at) FROM ${itsRows})
     WHERE id IN ${LIST} AND in_attention AND NOT EXISTS (SELECT 1 FROM ${itsRows} AND decision IS NULL)`,
    requestIds,
  );
}

/** An approval that a rule raised for handing over a file, or for a deposit, shows the file's name. */
export function removeDepositApprovals(db: Database, sessions: string[], artifacts: ArtifactRow[]): void {
  db.run(
    `DELETE FROM requests WHERE session_id IN ${LIST} AND CASE
       WHEN body ->> 'operation' = 'deposit_artifact' AND json_valid(body ->> 'context')
       THEN body ->> 'context' ->> 'name' IN ${LIST}
       ELSE run_id IS NOT NULL AND body ->> 'operation' LIKE '%/add_audio' END`,
    JSON.stringify(sessions),
    JSON.stringify(artifacts.map(({ name }) => name)),
  );
}

export function removeNotes(db: Database, artifacts: ArtifactRow[]): void {
  const ids = new Set(artifacts.map(({ id }) => id));
  for (const { id, text } of db.all<{ id: string; text: string }>('SELECT id, text FROM notes')) {
    if (!linkedArtifacts(text).isDisjointFrom(ids)) db.run('DELETE FROM notes WHERE id = ?', id);
  }
}

/** A report has one section for each transcript, whose heading ends with its link. `heading` takes its place. */
export function removeSections(db: Database, artifacts: ArtifactRow[], heading: string): void {
  const endings = artifacts.map(({ id }) => `](${artifactUri(id)})`);
  const isTheirs = (section: string): boolean => {
    const [first = ''] = section.split('\n', 1);
    return first.startsWith('## ') && endings.some((ending) => first.endsWith(ending));
  };
  for (const report of documentsCiting(db, artifacts).filter((document) => isReport(db, document))) {
    const before = db.value<Buffer>('SELECT bytes FROM artifact_contents WHERE seq = ?', report.seq);
    if (!before) continue;
    const sections = before.toString().split(/(?<=\n)(?=## )/);
    const bytes = Buffer.from(sections.map((section) => (isTheirs(section) ? `## ${heading}\n\n` : section)).join(''));
    db.run('UPDATE artifact_contents SET bytes = ? WHERE seq = ?', bytes, report.seq);
    db.update('artifacts', report.id, { size_bytes: bytes.length, sha256: sha256(bytes) });
    new ArtifactIndex(db).replaceWords(report, searchableWords(report.kind, report.content_type, bytes));
  }
}

/** An agent can give the label too, but its document has no sections that we could take out. */
export function isReport(db: Database, { labels, agent_id }: ArtifactRow): boolean {
  return labels.report === 'transcript-evaluation' && !!db.value('SELECT 1 FROM flows WHERE id = ?', agent_id);
}
