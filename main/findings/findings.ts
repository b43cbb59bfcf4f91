import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Analysis, Finding, FindingClass, Topic } from '../analyst/analysis.ts';
import type { Artifact } from '../artifacts/artifact.ts';
import { versionsOf } from '../artifacts/versions.ts';
import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';
import { pairTwins } from './twins.ts';

export interface StoredFinding {
  id: string;
  artifact_id: string;
  site: string;
  class: FindingClass;
  topic: Topic;
  title: string;
  quote: string;
  masked_quote: string;
  cues: number[];
  resolves: boolean;
  signature: string;
  /** The same for the same passage in two copies or versions of a transcript. */
  fingerprint: string;
  /** The question that has it as a row, or its approval. Null until it is raised, and for a repeat that was not. */
  request_id: string | null;
  created_at: Timestamp;
}

export interface AnalysisRecord {
  artifact_id: string;
  /** The flow's size limit cut the transcript. */
  truncated: boolean;
  /** Why the built-in analyst answered in place of the site's language model. */
  fallback: string | null;
  /** Why it could not be read. */
  problem: string | null;
}

export type Reading = { analysis: Analysis; truncated: boolean } | { problem: string };

/** What was found in each transcript, which flows have evaluated it, and which findings have been put to a person. */
export class Findings extends EventEmitter<{ raised: [finding: StoredFinding] }> {
  readonly #db: Database;
  readonly #clock: Clock;

  constructor(db: Database, clock: Clock) {
    super();
    this.#db = db;
    this.#clock = clock;
  }

  /** The first good reading of a transcript stands, so that every flow meets the same findings. */
  record(transcript: Artifact, reading: Reading): void {
    if (this.isAnalysed(transcript.id)) return;
    const outcome =
      'problem' in reading
        ? { ...reading, truncated: false }
        : { truncated: reading.truncated, fallback: reading.analysis.fallback };
    this.#db.insert('analyses', { artifact_id: transcript.id, ...outcome }, 'REPLACE');
    const found = 'analysis' in reading ? reading.analysis.findings : [];
    const twins = pairTwins(found, this.acrossVersions(transcript.id));
    const own = fingerprintsOf(transcript, found);
    for (const [index, finding] of found.entries())
      this.add(transcript, finding, twins.get(finding)?.fingerprint ?? own[index]);
  }

  /** After a transcript's labels were corrected. Its findings become twins of any copy's that has the right ones. */
  followLabels(transcript: Pick<Artifact, 'id' | 'labels' | 'sha256'>, labels: Artifact['labels']): void {
    const found = this.of(transcript.id);
    this.#db.run('UPDATE findings SET site = ? WHERE artifact_id = ?', labels.site ?? '', transcript.id);
    const after = fingerprintsOf({ ...transcript, labels }, found);
    for (const [index, before] of fingerprintsOf(transcript, found).entries())
      this.#db.run('UPDATE findings SET fingerprint = ? WHERE fingerprint = ?', after[index]!, before);
  }

  add(transcript: Artifact, { maskedQuote, ...finding }: Finding, fingerprint: string = randomUUID()): StoredFinding {
    const id = randomUUID();
    this.#db.insert('findings', {
      ...finding,
      id,
      artifact_id: transcript.id,
      site: transcript.labels.site ?? '',
      masked_quote: maskedQuote,
      fingerprint,
      created_at: timestamp(this.#clock()),
    });
    return this.get(id);
  }

  /** Its twins change with it. */
  reclassify({ fingerprint }: StoredFinding, changes: { class: FindingClass; topic?: Topic }): void {
    const sql = 'UPDATE findings SET class = ?, topic = coalesce(?, topic), resolves = 0 WHERE fingerprint = ?';
    this.#db.run(sql, changes.class, changes.topic ?? null, fingerprint);
  }

  setSignature(id: string, signature: string): void {
    this.#db.update('findings', id, { signature });
  }

  analysis(artifactId: string): AnalysisRecord | undefined {
    return this.#db.get('SELECT * FROM analyses WHERE artifact_id = ?', artifactId);
  }

  isAnalysed(artifactId: string): boolean {
    return this.analysis(artifactId)?.problem === null;
  }

  find(id: string): StoredFinding | undefined {
    return this.#db.get('SELECT * FROM findings WHERE id = ?', id);
  }

  get(id: string): StoredFinding {
    const finding = this.find(id);
    if (!finding) throw new Failure('finding_not_found', 'There is no such finding. Open its transcript for the ids.');
    return finding;
  }

  /** The findings of every version of a transcript, the latest version's first. */
  acrossVersions(artifactId: string): StoredFinding[] {
    return versionsOf(this.#db, artifactId)
      .reverse()
      .flatMap(({ id }) => this.of(id));
  }

  of(artifactId: string): StoredFinding[] {
    return this.#db.all('SELECT * FROM findings WHERE artifact_id = ? ORDER BY rowid', artifactId);
  }

  raisedIn(requestId: string): StoredFinding[] {
    return this.#db.all('SELECT * FROM findings WHERE request_id = ? ORDER BY rowid', requestId);
  }

  /** The finding that stands for this one in Attention: itself, or its twin in another copy of the transcript. */
  raisedAs({ fingerprint }: StoredFinding): StoredFinding | undefined {
    const sql = `SELECT findings.* FROM findings JOIN requests ON requests.id = request_id
      WHERE fingerprint = ? ORDER BY requests.rowid DESC`;
    return this.#db.get(sql, fingerprint);
  }

  markRaised(id: string, requestId: string): void {
    this.#db.update('findings', id, { request_id: requestId });
    this.emit('raised', this.find(id)!);
  }

  /** Records that a flow has evaluated a transcript. False if it already had. One that was unreadable can be tried again. */
  claim(artifactId: string, flowId: string, runId: string): boolean {
    if (!this.isAnalysed(artifactId)) return false;
    return this.#db.run('INSERT OR IGNORE INTO evaluations VALUES (?, ?, ?)', artifactId, flowId, runId).changes > 0;
  }

  isClaimed(artifactId: string, flowId: string): boolean {
    return this.evaluations(artifactId).some(({ flow_id }) => flow_id === flowId);
  }

  /** Which flows have evaluated a transcript, and in which runs. */
  evaluations(artifactId: string): { flow_id: string; run_id: string }[] {
    return this.#db.all('SELECT flow_id, run_id FROM evaluations WHERE artifact_id = ?', artifactId);
  }
}

function fingerprintsOf(transcript: Pick<Artifact, 'labels' | 'sha256'>, found: { cues: number[] }[]): string[] {
  const { site, shift, shift_date } = transcript.labels;
  // One long cue can hold two findings.
  const byCues = Map.groupBy(found, ({ cues }) => cues.join());
  return found.map((finding) => {
    const place = [finding.cues, byCues.get(finding.cues.join())!.indexOf(finding)];
    return sha256(JSON.stringify([site, shift, shift_date, transcript.sha256, place]));
  });
}
