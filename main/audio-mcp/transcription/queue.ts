import { describeFailure, Failure, type FailureData } from '../../base/failure.ts';
import type { SpeechModelName } from '../../models/catalog.ts';
import type { ModelStore } from '../../models/store.ts';
import type { Cue } from '../../transcript/cue.ts';
import type { RecognitionSettings, Recording, Spool } from '../spool.ts';
import { Checkpoint } from './checkpoint.ts';
import { RecognitionThread } from './thread.ts';

/** A model holds several hundred megabytes, and loads again in a second. */
const UNLOAD_MILLISECONDS = 120_000;

interface Job {
  ref: string;
  settings: RecognitionSettings;
  checkpoint: Checkpoint;
  /** Came from the microphone: goes first, and is finished whether or not anyone waits for it. */
  live: boolean;
  /** The microphone is still writing. */
  growing: boolean;
  waiters: Set<PromiseWithResolvers<Checkpoint>>;
  /** When this run began, and how much was done by then. */
  began?: { at: number; seconds: number };
  lastStepAt?: number;
}

export interface JobStatus {
  state: 'none' | 'queued' | 'running' | 'partial' | 'done' | 'failed';
  /** Jobs ahead of this one. */
  queue_position?: number;
  done_seconds: number;
  total_seconds?: number;
  remaining_seconds?: number;
  error?: FailureData;
  cues: Cue[];
}

/** Transcribes one recording at a time, since one already uses every core. */
export class TranscriptionQueue {
  readonly #spool: Spool;
  readonly #models: ModelStore;
  readonly #failures = new Map<string, FailureData>();
  #jobs: Job[] = [];
  #running?: Job;
  #thread?: RecognitionThread;
  #unload?: NodeJS.Timeout;

  constructor(spool: Spool, models: ModelStore) {
    this.#spool = spool;
    this.#models = models;
  }

  /** Starts loading a model that is about to be needed. */
  warmUp(model: SpeechModelName): void {
    const isReady = this.#models.list().some(({ name, state }) => name === model && state === 'ready');
    if (this.#running || !isReady) return;
    this.#threadFor(model);
    this.#next();
  }

  /** Callers with the same settings share a job, which stops when the last of them has gone. */
  async transcribe(recording: Recording, settings: RecognitionSettings, signal: AbortSignal): Promise<Checkpoint> {
    signal.throwIfAborted();
    const job = this.#jobFor(recording.audio_ref, settings);
    if (isFinished(job.checkpoint, recording)) return job.checkpoint;
    const waiter = Promise.withResolvers<Checkpoint>();
    job.waiters.add(waiter);
    signal.addEventListener('abort', () => {
      job.waiters.delete(waiter);
      waiter.reject(signal.reason);
      if (job.waiters.size === 0 && !job.live) this.#end(job);
    });
    this.#enqueue(job);
    return waiter.promise;
  }

  /** Keeps up with the microphone until the returned function is called. A file that is being worked on steps aside. */
  follow(ref: string, settings: RecognitionSettings): () => void {
    const job = Object.assign(this.#jobFor(ref, settings), { live: true, growing: true });
    if (this.#running && !this.#running.live) this.#thread?.send({ type: 'abort' });
    this.#enqueue(job);
    return () => {
      job.growing = false;
      if (this.#running === job) this.#thread?.send({ type: 'no-more-audio' });
    };
  }

  cancel(ref: string): void {
    const released = new Failure('audio_not_found', 'The recording was released while it was being transcribed.');
    for (const job of this.#jobs) if (job.ref === ref) this.#end(job, released);
    this.#failures.delete(ref);
  }

  has(ref: string): boolean {
    return this.#jobs.some((job) => job.ref === ref);
  }

  status(recording: Recording): JobStatus {
    const { audio_ref: ref, seconds, settings } = recording;
    if (!settings) return { state: 'none', done_seconds: 0, total_seconds: seconds, cues: [] };
    const job = this.#jobFor(ref, settings);
    const { checkpoint, began, lastStepAt } = job;
    const done = checkpoint.doneSeconds(seconds);
    const progress = { cues: checkpoint.cues, done_seconds: done, total_seconds: seconds };
    const position = this.#jobs.indexOf(job);
    if (position < 0) {
      const error = this.#failures.get(ref);
      return { ...progress, error, state: isFinished(checkpoint, recording) ? 'done' : error ? 'failed' : 'partial' };
    }
    if (job !== this.#running) return { ...progress, state: 'queued', queue_position: Math.max(1, position) };
    let remaining: number | undefined;
    if (began && lastStepAt && seconds && done > began.seconds && !job.live) {
      const endsAt = lastStepAt + ((seconds - done) * (lastStepAt - began.at)) / (done - began.seconds);
      remaining = Math.max(0, Math.round((endsAt - performance.now()) / 1000));
    }
    return { ...progress, state: 'running', queue_position: 0, remaining_seconds: remaining };
  }

  /** False if the thread is in the middle of something, and so cannot be ended. */
  async close(): Promise<boolean> {
    clearTimeout(this.#unload);
    if (this.#thread?.isBusy) return false;
    await this.#thread?.close();
    return true;
  }

  #jobFor(ref: string, settings: RecognitionSettings): Job {
    const file = Checkpoint.fileFor(this.#spool, ref, settings);
    const queued = this.#jobs.find(({ checkpoint }) => checkpoint.file === file);
    return (
      queued ?? {
        ref,
        settings,
        checkpoint: new Checkpoint(this.#spool, ref, settings),
        live: false,
        growing: false,
        waiters: new Set(),
      }
    );
  }

  #enqueue(job: Job): void {
    this.#failures.delete(job.ref);
    this.#jobs = [...new Set([...this.#jobs, job])].sort((a, b) => Number(b.live) - Number(a.live));
    this.#next();
  }

  #end(job: Job, error?: unknown): void {
    this.#jobs = this.#jobs.filter((other) => other !== job);
    if (this.#running === job) this.#thread?.send({ type: 'abort' });
    for (const waiter of job.waiters) {
      if (error) waiter.reject(error);
      else waiter.resolve(job.checkpoint);
    }
  }

  #next(): void {
    if (this.#running) return;
    clearTimeout(this.#unload);
    const job = (this.#running = this.#jobs[0]);
    if (!job) {
      this.#unload = setTimeout(() => this.#dropThread(), UNLOAD_MILLISECONDS).unref();
      return;
    }
    void this.#run(job)
      .catch((error) => {
        if (this.#jobs.includes(job)) this.#failures.set(job.ref, describeFailure(error));
        this.#end(job, error);
        this.#dropThread();
      })
      .then(() => {
        this.#running = undefined;
        this.#next();
      });
  }

  /** A job that stepped aside, or whose capture was resumed meanwhile, is still in the queue afterwards. */
  async #run(job: Job): Promise<void> {
    const { ref, settings, checkpoint } = job;
    const recording = this.#spool.get(ref);
    const task = {
      path: this.#spool.audioPath(ref),
      recording,
      settings,
      from: checkpoint.position,
      live: job.growing,
    };
    job.began = { at: performance.now(), seconds: checkpoint.doneSeconds(recording.seconds) };
    for await (const step of this.#threadFor(settings.model).run(task)) {
      if (!this.#jobs.includes(job)) continue;
      try {
        checkpoint.append(step);
        job.lastStepAt = performance.now();
      } catch (error) {
        // The thread is read to its end even so, or its late reports would reach the next job.
        this.#end(job, error);
      }
    }
    if (this.#jobs.includes(job) && !job.growing && isFinished(checkpoint, this.#spool.get(ref))) this.#end(job);
  }

  #threadFor(model: SpeechModelName): RecognitionThread {
    const folder = this.#models.folderOf(model);
    if (this.#thread?.modelFolder !== folder) this.#dropThread();
    return (this.#thread ??= new RecognitionThread(folder));
  }

  #dropThread(): void {
    void this.#thread?.close();
    this.#thread = undefined;
  }
}

function isFinished(checkpoint: Checkpoint, { source, seconds = 0 }: Recording): boolean {
  return checkpoint.atEnd && (source === 'file' || checkpoint.position.seconds > seconds - 0.01);
}
