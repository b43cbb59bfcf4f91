import { randomUUID } from 'node:crypto';
import type { Analysis, FindingClass, Topic } from '../analyst/analysis.ts';
import type { Artifact } from '../artifacts/artifact.ts';
import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';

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
  /** The same for the same passage of two copies of a transcript. */
  fingerprint: string;
  /** The question that has it as a row, or its approval. Null until it is raised. */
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
export class Findings {
  readonly #db: Database;
  readonly #clock: Clock;

  constructor(db: Database, clock: Clock) {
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
    const site = transcript.labels.site ?? '';
    for (const { maskedQuote, ...finding } of 'analysis' in reading ? reading.analysis.findings : []) {
      this.#db.insert('findings', {
        ...finding,
        id: randomUUID(),
        artifact_id: transcript.id,
        site,
        masked_quote: maskedQuote,
        fingerprint: sha256(JSON.stringify([site, transcript.sha256, finding.cues])),
        created_at: timestamp(this.#clock()),
      });
    }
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

  of(artifactId: string): StoredFinding[] {
    return this.#db.all('SELECT * FROM findings WHERE artifact_id = ? ORDER BY rowid', artifactId);
  }

  raisedIn(requestId: string): StoredFinding[] {
    return this.#db.all('SELECT * FROM findings WHERE request_id = ? ORDER BY rowid', requestId);
  }

  /** The finding that stands for this one in Attention: itself, or its twin in another copy of the transcript. */
  raisedAs({ fingerprint }: StoredFinding): StoredFinding | undefined {
    return this.#db.get('SELECT * FROM findings WHERE fingerprint = ? AND request_id IS NOT NULL', fingerprint);
  }

  markRaised(id: string, requestId: string): void {
    this.#db.update('findings', id, { request_id: requestId });
  }

  /** Records that a flow has evaluated a transcript. False if it already had. One that was unreadable can be tried again. */
  claim(artifactId: string, flowId: string, runId: string): boolean {
    if (!this.isAnalysed(artifactId)) return false;
    return this.#db.run('INSERT OR IGNORE INTO evaluations VALUES (?, ?, ?)', artifactId, flowId, runId).changes > 0;
  }

  /** Which flows have evaluated a transcript, and in which runs. */
  evaluations(artifactId: string): { flow_id: string; run_id: string }[] {
    return this.#db.all('SELECT flow_id, run_id FROM evaluations WHERE artifact_id = ?', artifactId);
  }
}
