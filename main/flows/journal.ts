import { type Clock, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';

/** Thrown to leave a program until a person has decided. The run then holds nothing, and starts from the top when woken. */
export class Parked extends Error {}

/**
 * What makes a run durable. A program always starts from the top, and each named step either returns its stored result or
 * runs and stores it. Results are JSON, and hold ids, never anything that was said.
 */
export class Journal {
  readonly #db: Database;
  readonly #clock: Clock;
  readonly #runId: string;
  readonly #signal: AbortSignal;

  constructor(db: Database, clock: Clock, runId: string, signal: AbortSignal) {
    this.#db = db;
    this.#clock = clock;
    this.#runId = runId;
    this.#signal = signal;
  }

  /** Runs `write` exactly once: what it writes and the record that it ran commit together. */
  step<T>(name: string, write: () => T): T {
    const stored = this.#stored<T>(name);
    if (stored) return stored.result;
    return this.#db.transaction(() => {
      const result = write();
      this.#db.insert('steps', { run_id: this.#runId, name, result, created_at: timestamp(this.#clock()) });
      return result;
    });
  }

  /** Slow work, then a step that keeps its outcome. A crash in between repeats `work`, so that must be safe to repeat. */
  async task<Outcome, T>(name: string, work: () => Promise<Outcome>, keep: (outcome: Outcome) => T): Promise<T> {
    const stored = this.#stored<T>(name);
    if (stored) return stored.result;
    this.#signal.throwIfAborted();
    const outcome = await work();
    this.#signal.throwIfAborted();
    return this.step(name, () => keep(outcome));
  }

  result<T>(name: string): T | undefined {
    return this.#stored<T>(name)?.result;
  }

  /** For a step that has evaluated the run's window, so that the flow no longer owes it. */
  settleWindow(): void {
    this.#db.update('runs', this.#runId, { owes_window: false });
  }

  #stored<T>(name: string): { result: T } | undefined {
    return this.#db.get('SELECT result FROM steps WHERE run_id = ? AND name = ?', this.#runId, name);
  }
}
