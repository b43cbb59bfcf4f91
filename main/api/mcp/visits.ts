import { setTimeout } from 'node:timers/promises';
import { Failure } from '../../base/failure.ts';
import { type Api, attach, failureOf } from '../attach.ts';
import type { Host } from '../host.ts';

/** How long an engine that had to be started is kept for further calls. */
const LINGER = 5000;

/** How long calls hold back, so that the app finds the data folder free. */
const COURTESY = 1000;

/**
 * The engine, for a process that lives for days and must be in nobody's way. Each call attaches by itself, so the app
 * can start and stop in between, and a command that is hosting need not wait for this process to end.
 */
export class Visits {
  readonly #dataFolder: string;
  readonly #leaving = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();
  #hosting: Promise<void> | undefined;
  #courtesy: Promise<void> | undefined;

  constructor(dataFolder: string) {
    this.#dataFolder = dataFolder;
  }

  /** With `attempts`, work that is safe to repeat outlives an engine that is killed under it. */
  make<T>(work: (api: Api) => Promise<T>, attempts = 1): Promise<T> {
    const visit = this.#visit(work, attempts).finally(() => this.#underWay.delete(visit));
    this.#underWay.add(visit);
    return visit;
  }

  /** Resolves when the calls that have begun have their answers. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#underWay);
  }

  /** Resolves when this process hosts nothing, and what it started is done or handed over. */
  async end(): Promise<void> {
    this.#leaving.abort();
    await this.idle();
    await this.#hosting;
  }

  async #visit<T>(work: (api: Api) => Promise<T>, attempts: number): Promise<T> {
    await this.#courtesy;
    const attachment = await attach({ dataFolder: this.#dataFolder });
    try {
      return await work(attachment.api);
    } catch (error) {
      const { code, hint } = failureOf(error);
      if (code !== 'engine_stopped' || attempts === 1) throw new Failure(code, hint);
    } finally {
      if (attachment.host) this.#hosting = this.#keep(attachment.host);
      else await attachment.detach();
    }
    return this.#visit(work, attempts - 1);
  }

  async #keep(host: Host): Promise<void> {
    const wanted = host.successor.then(() => void (this.#courtesy = setTimeout(COURTESY)));
    await Promise.race([wanted, setTimeout(LINGER, undefined, { signal: this.#leaving.signal }).catch(() => {})]);
    await host.finish();
  }
}
