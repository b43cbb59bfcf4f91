import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Clock, HOUR } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { siteKey } from '../base/labels.ts';
import type { SpeechModelName } from '../models/catalog.ts';
import type { AudioFacts } from './decode/inspect.ts';

export interface RecognitionSettings {
  model: SpeechModelName;
  languages: string[];
  vocabulary: string[];
}

export type StopReason = 'requested' | 'max_seconds' | 'silence' | 'microphone_lost' | 'sleep' | 'disk_full' | 'crash';

/** Sound that was not captured, `at` seconds into the recording. */
export interface Gap {
  at: number;
  reason: StopReason;
  seconds?: number;
}

/** Stored as it is shown to clients, hence the names. */
export interface Recording extends AudioFacts {
  audio_ref: string;
  source: 'file' | 'microphone';
  state: 'recording' | 'paused' | 'interrupted' | 'ready';
  added_at: string;
  name?: string;
  site?: string;
  shift?: string;
  consent_basis?: string;
  sha256?: string;
  stop_reason?: StopReason;
  gaps?: Gap[];
  /** When `transcribe_audio` last began or ended on it. */
  attempted_at?: string;
  /** What it was last transcribed with. */
  settings?: RecognitionSettings;
  capture?: { device?: string; max_seconds: number; silence_seconds: number };
}

const KEEP_HOURS = 72;
const REF = /^[0-9a-f-]{36}$/;
const RECORD = 'recording.json';

/**
 * A folder for each recording, with its audio, its record and the checkpoints of its transcripts. Nothing is cached, as
 * two servers may share a spool, and calls are synchronous, so that no change to a record overtakes another.
 */
export class Spool {
  readonly folder: string;
  readonly now: Clock;

  constructor(folder: string, now: Clock) {
    this.folder = folder;
    this.now = now;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  /** A new, empty folder. It is not listed until it has a record. */
  reserve(): string {
    const ref = randomUUID();
    mkdirSync(this.path(ref));
    return ref;
  }

  path(ref: string, name = ''): string {
    if (!REF.test(ref)) throw notFound();
    return join(this.folder, ref, name);
  }

  audioPath(ref: string): string {
    return this.path(ref, 'audio');
  }

  save(recording: Recording): Recording {
    const file = this.path(recording.audio_ref, RECORD);
    writeFileSync(`${file}.new`, JSON.stringify(recording), { flush: true });
    renameSync(`${file}.new`, file);
    return recording;
  }

  update(ref: string, change: Partial<Recording>): Recording {
    return this.save({ ...this.get(ref), ...change });
  }

  /** By its ref, or as `site/shift`: that shift's latest recording. */
  find(ref: string): Recording | undefined {
    if (!REF.test(ref))
      return this.list().find(({ site, shift }) => site && shift && fold(`${site}/${shift}`) === fold(ref));
    const file = this.path(ref, RECORD);
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  }

  get(ref: string): Recording {
    const recording = this.find(ref);
    if (!recording) throw notFound();
    return recording;
  }

  /** Newest first. */
  list(): Recording[] {
    const recordings = this.#refs().flatMap((ref) => this.find(ref) ?? []);
    return recordings.sort((a, b) => b.added_at.localeCompare(a.added_at));
  }

  remove(ref: string): void {
    // Without its record it is gone for clients, and the sweep finishes a removal that is cut short.
    rmSync(this.path(ref, RECORD), { force: true });
    rmSync(this.path(ref), { recursive: true, force: true, maxRetries: 5 });
  }

  /** Removes what is past its time, and uploads that were abandoned. */
  sweep(isBusy: (ref: string) => boolean): void {
    for (const ref of this.#refs()) {
      const recording = this.find(ref);
      const until = recording ? keptUntil(recording) : new Date(this.#lastWritten(ref) + HOUR);
      if (until && until <= this.now() && !isBusy(ref)) this.remove(ref);
    }
  }

  #refs(): string[] {
    return readdirSync(this.folder).filter((name) => REF.test(name));
  }

  #lastWritten(ref: string): number {
    const options = { throwIfNoEntry: false };
    return (statSync(this.audioPath(ref), options) ?? statSync(this.path(ref), options))?.mtimeMs ?? 0;
  }
}

/** A capture that nobody has tried to transcribe is the only copy there is, so it waits for a person. */
export function keptUntil({ source, added_at, attempted_at }: Recording): Date | undefined {
  const since = attempted_at ?? (source === 'file' ? added_at : undefined);
  return since ? new Date(Date.parse(since) + KEEP_HOURS * HOUR) : undefined;
}

export function requireStopped(recording: Recording): Recording {
  if (recording.state === 'ready' || recording.state === 'interrupted') return recording;
  throw new Failure('audio_not_ready', 'This recording is still being made. Stop it first.');
}

function fold(ref: string): string {
  return ref.split('/').map(siteKey).join('/');
}

export function notFound(): Failure {
  return new Failure(
    'audio_not_found',
    `The audio server has no such recording. It keeps one until it is released, or for ${KEEP_HOURS} hours after the last attempt to transcribe it. Add the file again, or make a recording.`,
  );
}
