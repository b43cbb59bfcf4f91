import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { type Clock, HOUR, latest, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import { checkedLabels } from '../base/labels.ts';
import type { Database } from '../db/database.ts';
import type { Settings } from '../settings/settings.ts';
import { parseTranscript } from '../transcript/read.ts';
import { type Artifact, type ArtifactRow, describeArtifact, type Kind, linkedArtifacts } from './artifact.ts';
import { AudioFiles, type StagedAudio } from './audio-files.ts';
import {
  checkContent,
  checkedKind,
  checkMediaType,
  checkName,
  checkSize,
  isAudioType,
  looksLikeAudio,
  plainMediaType,
} from './content.ts';
import { ArtifactIndex } from './search.ts';

export interface Deposit {
  agentId: string;
  sessionId: string;
  name: string;
  /** Taken from the media type when it is left out. */
  kind?: string;
  mediaType: string;
  content: Buffer | StagedAudio;
  labels?: Record<string, unknown>;
  parentId?: string;
  /** The same depositor's second deposit with this key returns the first. */
  idempotencyKey?: string;
}

export class ArtifactStore {
  readonly index: ArtifactIndex;
  readonly audio: AudioFiles;
  readonly #db: Database;
  readonly #settings: Settings;
  readonly #clock: Clock;

  constructor(db: Database, settings: Settings, audioFolder: string, clock: Clock) {
    this.#db = db;
    this.#settings = settings;
    this.#clock = clock;
    this.index = new ArtifactIndex(db);
    this.audio = new AudioFiles(audioFolder, clock);
  }

  deposit(deposit: Deposit): Artifact {
    const { content } = deposit;
    const inline = Buffer.isBuffer(content);
    const mediaType = plainMediaType(deposit.mediaType);
    const kind = checkedKind(deposit.kind, mediaType);
    if (kind === 'audio' || isAudioType(mediaType) || !inline || looksLikeAudio(content)) this.checkAudioStorage();
    checkName(deposit.name);
    const labels = checkedLabels(deposit.labels ?? {});
    checkMediaType(kind, mediaType);
    if (inline) {
      checkSize(kind, content.length);
      checkContent(mediaType, content);
    }
    const hash = inline ? sha256(content) : content.sha256;
    const earlier = this.#earlier(deposit, hash);
    if (earlier) return earlier;

    const row: Omit<ArtifactRow, 'seq'> = {
      id: randomUUID(),
      runtime_session_id: deposit.sessionId,
      agent_id: deposit.agentId,
      kind,
      name: deposit.name,
      content_type: mediaType,
      size_bytes: inline ? content.length : content.size,
      sha256: hash,
      labels,
      parent_artifact_id: deposit.parentId ?? null,
      availability: 'available',
      legal_hold: this.find(deposit.parentId ?? '')?.legal_hold ?? false,
      idempotency_key: deposit.idempotencyKey ?? null,
      created_at: latest(timestamp(this.#clock()), this.#newest(), this.#closedUntil()),
    };
    if (inline && kind === 'audio') this.audio.write(content);
    return this.#db.transaction(() => {
      const stored = { ...row, seq: this.#db.insert('artifacts', row) };
      const bytes = inline && kind !== 'audio' ? content : undefined;
      if (bytes) this.#db.insert('artifact_contents', { seq: stored.seq, bytes });
      this.index.add(stored, bytes ? searchableWords(kind, mediaType, bytes) : '');
      for (const id of bytes && kind === 'document' ? linkedArtifacts(bytes.toString()) : []) {
        this.#db.run('INSERT INTO citations SELECT id, ? FROM artifacts WHERE id = ?', row.id, id);
      }
      return describeArtifact(stored);
    });
  }

  checkAudioStorage(): void {
    if (this.#settings.values.store_audio) return;
    throw new Failure(
      'artifact_audio_storage_disabled',
      'Audio storage is off. An administrator can turn it on in Settings.',
    );
  }

  find(id: string): Artifact | undefined {
    const row = this.#db.get<ArtifactRow>('SELECT * FROM artifacts WHERE id = ?', id);
    return row && describeArtifact(row);
  }

  get(id: string): Artifact {
    return this.find(id) ?? notFound();
  }

  children(id: string): Artifact[] {
    const sql = 'SELECT * FROM artifacts WHERE parent_artifact_id = ? ORDER BY seq';
    return this.#db.all<ArtifactRow>(sql, id).map(describeArtifact);
  }

  read(artifact: Artifact, offset = 0, length = artifact.size_bytes): Buffer {
    checkAvailable(artifact);
    const count = Math.max(0, Math.min(length, artifact.size_bytes - offset));
    if (artifact.kind !== 'audio') {
      const sql = 'SELECT substr(bytes, ?, ?) FROM artifact_contents JOIN artifacts USING (seq) WHERE id = ?';
      return this.#db.value<Buffer>(sql, offset + 1, count, artifact.id) ?? Buffer.alloc(0);
    }
    const bytes = Buffer.alloc(count);
    const file = openSync(this.audio.path(artifact.sha256), 'r');
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, count, offset));
    } finally {
      closeSync(file);
    }
  }

  text(artifact: Artifact): string {
    return new TextDecoder().decode(this.read(artifact));
  }

  /**
   * Closes a window: returns a time, `until` or later, that is after everything stored so far and not after anything
   * stored from now on, whatever the clock does.
   */
  closeWindow(until: Timestamp): Timestamp {
    const newest = this.#newest();
    const end = latest(until, this.#closedUntil(), newest && timestamp(newest, 1));
    this.#db.run('UPDATE artifact_watermark SET closed_until = ?', end);
    return end;
  }

  /** Notes that an artifact's words were given to someone outside, whom the receipt of its erasure then names. */
  noteDisclosure(id: string, kind: 'agent' | 'language_model', recipient: string): void {
    const sql = 'INSERT OR IGNORE INTO disclosures SELECT id, ?, ?, ? FROM artifacts WHERE id = ?';
    this.#db.run(sql, kind, recipient, timestamp(this.#clock()), id);
  }

  noteLanguageModel(id: string, model: { url: string } | undefined): void {
    if (model) this.noteDisclosure(id, 'language_model', new URL(model.url).origin);
  }

  /** `patience` is how long staged audio may wait for its row. */
  sweepAudio(patience = HOUR): void {
    const sql = `SELECT 1 FROM artifacts WHERE kind = 'audio' AND sha256 = ? AND availability = 'available'`;
    this.audio.sweep((hash) => this.#db.value(sql, hash) !== undefined, patience);
  }

  #earlier({ agentId, idempotencyKey }: Deposit, hash: string): Artifact | undefined {
    if (!idempotencyKey) return undefined;
    const sql = 'SELECT * FROM artifacts WHERE agent_id = ? AND idempotency_key = ?';
    const row = this.#db.get<ArtifactRow>(sql, agentId, idempotencyKey);
    if (row && row.sha256 !== hash) {
      throw new Failure('invalid_request', 'idempotency_key: this key was used for other content. Use a new one.');
    }
    return row && describeArtifact(row);
  }

  #newest(): Timestamp | undefined {
    return this.#db.value('SELECT created_at FROM artifacts ORDER BY seq DESC LIMIT 1');
  }

  #closedUntil(): Timestamp | undefined {
    return this.#db.value('SELECT closed_until FROM artifact_watermark');
  }
}

export function notFound(): never {
  throw new Failure('artifact_not_found', 'There is no such artifact. Search for it to get its id.');
}

export function checkAvailable({ availability }: Artifact): void {
  if (availability === 'available') return;
  throw new Failure(
    'artifact_unavailable',
    'Its content was removed when its retention ended. Only the descriptor is kept.',
  );
}

/** What was said or written, without times and markup. */
export function searchableWords(kind: Kind, mediaType: string, bytes: Buffer): string {
  if (mediaType === 'application/pdf') return '';
  const text = new TextDecoder().decode(bytes);
  if (kind === 'document') return text.replace(/\]\((?:shiftscribe:|#)[^)]*\)/g, ']');
  return parseTranscript(text)
    .cues.map((cue) => cue.text)
    .join('\n');
}
