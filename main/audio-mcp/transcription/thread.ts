import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Failure, type FailureData } from '../../base/failure.ts';
import { workerFile } from '../../base/package.ts';
import type { Step } from './checkpoint.ts';
import type { Task } from './transcribe.ts';

export type Command = { type: 'run'; task: Task } | { type: 'abort' } | { type: 'no-more-audio' };
export type Report = { type: 'loaded' } | { type: 'step'; step: Step } | { type: 'ended'; failure?: FailureData };

/** A thread with one speech model, which it starts to load at once. It works on one task at a time. */
export class RecognitionThread {
  readonly modelFolder: string;
  readonly #worker: Worker;
  #loading = true;
  #running = false;
  #crash?: unknown;

  constructor(modelFolder: string) {
    this.modelFolder = modelFolder;
    // Left alone, V8 lets its young generation grow by over 100 MB in the course of a long recording.
    const resourceLimits = { maxYoungGenerationSizeMb: 12 };
    this.#worker = new Worker(workerFile(import.meta.url, 'transcribe'), {
      workerData: { modelFolder },
      resourceLimits,
    });
    this.#worker.once('message', () => (this.#loading = false));
    this.#worker.on('error', (error) => (this.#crash = error));
  }

  /** While it is, it may be inside a native call, which nothing can interrupt. */
  get isBusy(): boolean {
    return !this.#crash && (this.#loading || this.#running);
  }

  /** Ends at the end of the audio, or soon after `abort`. */
  async *run(task: Task): AsyncIterable<Step> {
    if (this.#crash) throw this.#crash;
    this.#running = true;
    this.send({ type: 'run', task });
    try {
      for await (const [report] of on(this.#worker, 'message') as AsyncIterable<[Report]>) {
        if (report.type === 'step') yield report.step;
        if (report.type !== 'ended') continue;
        if (report.failure) throw new Failure(report.failure.code, report.failure.hint);
        return;
      }
    } finally {
      this.#running = false;
    }
  }

  send(command: Command): void {
    this.#worker.postMessage(command);
  }

  /** Waits for the model to have loaded: ending a thread inside the inference library takes the process with it. */
  async close(): Promise<void> {
    if (this.#loading && !this.#crash)
      await new Promise((resolve) => this.#worker.once('message', resolve).once('exit', resolve));
    await this.#worker.terminate();
  }
}
