import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Requests } from '../attention/requests.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import { describeFailure, Failure } from '../base/failure.ts';
import type { Log } from '../base/log.ts';
import type { Database } from '../db/database.ts';
import { checkedPayload, criteriaOf, type Definition, hasWindows } from './definition.ts';
import type { Flow, Flows } from './flows.ts';
import { Journal, Parked } from './journal.ts';
import { hasEnded, type Run, type RunResult, type Runs, type Trigger } from './runs.ts';

export interface Progress {
  activity: 'reading' | 'transcribing' | 'summarising' | 'evaluating';
  done: number;
  total?: number;
  /** The recording being transcribed. */
  audio_ref?: string;
}

/** One pass through a program, from the top until it ends or parks. */
export interface Execution {
  run: Run;
  journal: Journal;
  /** Aborted when the run is cancelled or the engine stops. */
  signal: AbortSignal;
  isCancelled(): boolean;
  progress(progress: Progress): void;
}

export interface Program {
  /** Raised when the steps change so that an older journal no longer fits. */
  version: number;
  execute(execution: Execution): Promise<Record<string, unknown>>;
  /** The result's fields for a run that failed or was cancelled. */
  resultSoFar(execution: Execution): Record<string, unknown>;
}

export interface RunnerParts {
  db: Database;
  flows: Flows;
  runs: Runs;
  requests: Requests;
  audit: AuditTrail;
  clock: Clock;
  log: Log;
  workspaces: string;
  program(name: Definition['program']): Program;
}

interface Active {
  finished: Promise<void>;
  controller: AbortController;
  /** Something changed during this pass, so parking would miss it. */
  woken: boolean;
  progress?: Progress;
}

export const CANCELLED = 'cancelled';

/** Starts, wakes, cancels and retries runs. A run whose state is `running` with nobody executing it was interrupted. */
export class Runner extends EventEmitter<{ ended: [run: Run] }> {
  readonly #parts: RunnerParts;
  readonly #active = new Map<string, Active>();
  #stopped = false;

  constructor(parts: RunnerParts) {
    super();
    this.#parts = parts;
  }

  /** An evaluation gets the flow's next window, up to `until`. With criteria of its own it leaves the flow's windows alone. */
  start(flow: Flow, trigger: Trigger, by: string, options: { parentSessionId?: string; until?: Timestamp } = {}): Run {
    const { db, flows, runs, clock } = this.#parts;
    if (!flow.enabled)
      throw new Failure('flow_disabled', `This flow is off. Turn it on: shiftscribe flows enable ${flow.slug}`);
    const { definition, grants } = flow;
    const payload = checkedPayload(definition, { ...definition.schedule_config?.payload, ...trigger.payload });
    const owesWindow = hasWindows(definition) && Object.keys(trigger.payload).length === 0;
    const now = timestamp(clock());
    const id = randomUUID();
    db.transaction(() => {
      if (hasWindows(definition) && !payload.window) {
        const to = flows.closeWindow(options.until ?? now);
        const from = flows.get(flow.id).next_window_from ?? to;
        payload.window = { from: from < to ? from : to, to };
        if (owesWindow) flows.setNextWindow(flow.id, to);
      }
      // It takes on the windows of the failed runs before it, so only its own outcome is still news.
      if (owesWindow)
        db.run('UPDATE runs SET needs_attention = 0 WHERE flow_id = ? AND needs_attention AND owes_window', flow.id);
      db.insert('runs', {
        id,
        flow_id: flow.id,
        definition,
        grants,
        program_version: this.#parts.program(definition.program).version,
        trigger_event: { ...trigger, payload },
        started_by: by,
        parent_session_id: options.parentSessionId,
        state: 'running',
        cancelling: false,
        owes_window: owesWindow,
        needs_attention: false,
        created_at: now,
      });
    });
    this.wake(id);
    return runs.get(id);
  }

  /** Safe inside a transaction: the run is marked with it, and executes after it. */
  wake(id: string): void {
    this.#parts.db.run(`UPDATE runs SET state = 'running' WHERE id = ? AND state = 'waiting'`, id);
    const current = this.#active.get(id);
    if (current) current.woken = true;
    if (current || this.#stopped) return;
    const active: Active = {
      controller: new AbortController(),
      woken: true,
      finished: setImmediate().then(() => this.#drive(id, active)),
    };
    // The run stays `running`, so the next catch-up takes it up again.
    active.finished.catch((error: unknown) => this.#parts.log.error('A run could not be saved', error));
    this.#active.set(id, active);
  }

  resumeInterrupted(flowId?: string): void {
    for (const run of this.#parts.runs.inState('running')) {
      if (!this.#active.has(run.id) && (flowId ?? run.flow_id) === run.flow_id) this.wake(run.id);
    }
  }

  /** The program gets one more pass, in which an evaluation still writes its report. */
  cancel(id: string, by: string): void {
    const { db, runs, requests, audit } = this.#parts;
    if (hasEnded(runs.get(id))) throw new Failure('invalid_request', 'This run has already ended.');
    db.transaction(() => {
      db.update('runs', id, { cancelling: true });
      requests.cancelAll(id, by);
      audit.record(by, 'run.cancelled', id);
      this.wake(id);
    });
    this.#active.get(id)?.controller.abort(cancellation());
  }

  /** Goes on after the last stored step, with the flow's settings as they are now, since those may have been the fault. */
  retry(id: string, by: string): void {
    const { db, runs, flows, audit } = this.#parts;
    const run = runs.get(id);
    if (run.state === 'running' && !this.isExecuting(id)) return this.wake(id);
    if (run.state !== 'failed')
      throw new Failure('invalid_request', 'Only a run that failed or was interrupted can be retried.');
    const { definition, grants } = flows.get(run.flow_id);
    const fresh = { state: 'running', needs_attention: false, result: null, error: null, ended_at: null };
    db.transaction(() => {
      db.update('runs', id, { ...fresh, definition, grants });
      audit.record(by, 'run.retried', id);
    });
    this.wake(id);
  }

  /** Takes a failed run out of Attention. */
  clear(id: string, by: string): void {
    const { db, audit } = this.#parts;
    db.transaction(() => {
      db.update('runs', id, { needs_attention: false });
      audit.record(by, 'run.cleared', id);
    });
  }

  /** Resolves with the run once it has ended or parked. */
  async settled(id: string): Promise<Run> {
    if (this.#parts.runs.get(id).state === 'running' && !this.#active.has(id)) this.wake(id);
    await this.#active.get(id)?.finished;
    return this.#parts.runs.get(id);
  }

  isExecuting(id: string): boolean {
    return this.#active.has(id);
  }

  progress(id: string): Progress | undefined {
    return this.#active.get(id)?.progress;
  }

  workspace(id: string): string {
    return join(this.#parts.workspaces, id);
  }

  get isBusy(): boolean {
    return this.#active.size > 0;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.allSettled([...this.#active.values()].map(({ finished }) => finished));
  }

  /** Leaves whatever is running to be resumed by the next engine. */
  async stop(): Promise<void> {
    this.#stopped = true;
    for (const { controller } of this.#active.values()) controller.abort();
    await this.idle();
  }

  async #drive(id: string, active: Active): Promise<void> {
    try {
      while (active.woken && !this.#stopped) {
        active.woken = false;
        const run = this.#parts.runs.find(id);
        if (run?.state === 'running') await this.#execute(run, active);
      }
    } finally {
      this.#active.delete(id);
    }
  }

  async #execute(run: Run, active: Active): Promise<void> {
    const { db, runs, clock, log } = this.#parts;
    const program = this.#parts.program(run.definition.program);
    const { signal } = active.controller;
    const isCancelled = (): boolean => runs.get(run.id).cancelling;
    if (run.cancelling) active.controller.abort(cancellation());
    const journal = new Journal(db, clock, run.id, signal);
    const execution: Execution = { run, journal, signal, isCancelled, progress: (now) => (active.progress = now) };
    let fields: Record<string, unknown> | undefined;
    let cause: unknown;
    try {
      if (program.version !== run.program_version) {
        throw new Failure(
          'program_changed',
          'This run was started by another version of Shiftscribe. Start a new run.',
        );
      }
      fields = await program.execute(execution);
    } catch (error) {
      if (this.#stopped) return;
      if (error instanceof Parked && !run.cancelling) {
        if (!active.woken) db.update('runs', run.id, { state: 'waiting' });
        return;
      }
      if (!(error instanceof Failure || signal.aborted)) log.error('A run failed unexpectedly', error);
      cause = error;
    }
    this.#end(runs.get(run.id), fields ?? program.resultSoFar(execution), isCancelled() ? cancellation() : cause);
  }

  #end(run: Run, fields: Record<string, unknown>, cause: unknown): void {
    const { db, flows, runs, clock, log } = this.#parts;
    const error = cause === undefined ? null : describeFailure(cause);
    const result: RunResult = error
      ? { status: 'error', ...fields, reason: error.code, hint: error.hint }
      : { status: 'success', ...fields };
    const state = error ? (error.code === CANCELLED ? 'cancelled' : 'failed') : 'succeeded';
    mkdirSync(this.workspace(run.id), { recursive: true, mode: 0o700 });
    writeFileSync(join(this.workspace(run.id), 'result.json'), `${JSON.stringify(result, null, 2)}\n`);
    db.transaction(() => {
      if (hasWindows(run.definition)) {
        const { window } = criteriaOf(run.trigger_event.payload);
        if (run.owes_window && window) flows.oweSince(run.flow_id, window.from);
      }
      const needs_attention = state === 'failed' && run.trigger_event.type !== 'command';
      db.update('runs', run.id, { state, result, error, needs_attention, ended_at: timestamp(clock()) });
      this.emit('ended', runs.get(run.id));
    });
    log.info('A run ended', { run: run.id, program: run.definition.program, state, reason: error?.code });
  }
}

function cancellation(): Failure {
  return new Failure(CANCELLED, 'The run was cancelled.');
}
