import { type ChildProcess, fork } from 'node:child_process';
import { Failure } from '../base/failure.ts';
import { SELF, workerFile } from '../base/package.ts';
import type { Reply, Request } from './analyst.worker.ts';

/** The child process that runs the network: started on demand, given one request at a time, and stopped when idle. */
export class AnalystProcess {
  readonly #modelFolder: () => string;
  readonly #idleMilliseconds: number;
  readonly #closing = new AbortController();
  #running?: { child: ChildProcess; ended: Promise<void> };
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer?: NodeJS.Timeout;

  constructor(modelFolder: () => string, idleMilliseconds: number) {
    this.#modelFolder = modelFolder;
    this.#idleMilliseconds = idleMilliseconds;
  }

  get pid(): number | undefined {
    return this.#running?.child.pid;
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** With no request, this only starts the process. `stopped` must follow `closed`. */
  ask<Result>(request?: Request, stopped = this.closed): Promise<Result> {
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const abandon = (): void => reject(stopped.reason);
    stopped.addEventListener('abort', abandon);
    this.#queue = this.#queue
      .then(() => this.#exchange(request, stopped))
      .then((result) => resolve(result as Result), reject)
      .finally(() => stopped.removeEventListener('abort', abandon));
    return promise;
  }

  async close(): Promise<void> {
    this.#closing.abort(new Failure('analyst_stopped', 'The app was closed during the analysis. Run it again.'));
    await this.#queue;
    await this.#stop();
  }

  async #exchange(request: Request | undefined, stopped: AbortSignal): Promise<unknown> {
    stopped.throwIfAborted();
    const { child } = (this.#running ??= this.#start());
    const { promise, resolve } = Promise.withResolvers<Reply | void>();
    const abandon = (): void => resolve();
    clearTimeout(this.#idleTimer);
    try {
      if (!request) return;
      stopped.addEventListener('abort', abandon);
      child.once('message', (reply: Reply) => resolve(reply)).once('close', abandon);
      child.channel?.ref();
      child.ref();
      child.send(request);
      const reply = await promise;
      if (reply && 'result' in reply) return reply.result;
      await this.#stop();
      if (reply) throw new Failure(reply.error.code, reply.error.hint);
      throw new Failure('analyst_crashed', 'The analyst stopped unexpectedly, perhaps for lack of memory. Try again.');
    } finally {
      stopped.removeEventListener('abort', abandon);
      // An idle analyst does not keep its host from exiting.
      child.off('close', abandon).unref();
      child.channel?.unref();
      this.#idleTimer = setTimeout(() => void this.#stop(), this.#idleMilliseconds).unref();
    }
  }

  #start(): { child: ChildProcess; ended: Promise<void> } {
    const child = fork(workerFile(import.meta.url, 'analyst'), [this.#modelFolder()], {
      env: { ...process.env, ...SELF.env },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    // A process that could not be started or written to also closes, which is where that is handled.
    child.on('error', () => {});
    const ended = new Promise<void>((resolve) => {
      child.once('close', () => {
        if (this.#running?.child === child) this.#running = undefined;
        resolve();
      });
    });
    return { child, ended };
  }

  async #stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    running?.child.ref();
    running?.child.channel?.ref();
    running?.child.kill('SIGKILL');
    await running?.ended;
  }
}
