import type { Timestamp } from '../base/clock.ts';
import { Failure, type FailureData } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import type { Definition, Payload } from './definition.ts';

export type RunState = 'running' | 'waiting' | 'succeeded' | 'failed' | 'cancelled';

export interface Trigger {
  /** `transcript` is an evaluation that starts early because a transcript has just been stored. */
  type: 'command' | 'window' | 'schedule' | 'folder' | 'agent' | 'transcript';
  payload: Payload;
  /** A recording on this machine, read once there is a consent basis. Never set from a payload, so no agent can name a path. */
  file?: string;
}

export interface RunResult {
  status: 'success' | 'error';
  /** On error, the failure's code and hint. */
  reason?: string;
  hint?: string;
  [field: string]: unknown;
}

/** A run is also a session: its id is the `runtime_session_id` of what it deposits. */
export interface Run {
  id: string;
  flow_id: string;
  /** The flow's settings and grants as they were when the run started. */
  definition: Definition;
  grants: string[];
  program_version: number;
  trigger_event: Trigger;
  started_by: string;
  /** The run or agent that started it with `run_flow`. */
  parent_session_id: string | null;
  state: RunState;
  cancelling: boolean;
  /** True until the run has evaluated its window. If it ends before that, the next run takes the window on. */
  owes_window: boolean;
  /** It failed, and nobody was there to see it. */
  needs_attention: boolean;
  result: RunResult | null;
  error: FailureData | null;
  created_at: Timestamp;
  ended_at: Timestamp | null;
}

export interface Step {
  name: string;
  result: unknown;
  created_at: Timestamp;
}

export function hasEnded({ state }: Run): boolean {
  return state !== 'running' && state !== 'waiting';
}

/** Reads runs. `Runner` changes them. */
export class Runs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  find(id: string): Run | undefined {
    return this.#db.get('SELECT * FROM runs WHERE id = ?', id);
  }

  get(id: string): Run {
    const run = this.find(id);
    if (!run) throw new Failure('run_not_found', 'There is no such run. List the runs for their ids.');
    return run;
  }

  /** Newest first. `before` is the id of the last run of the previous page. */
  list({ flowId, before, limit }: { flowId?: string; before?: string; limit: number }): Run[] {
    const end = before ? this.#db.value<number>('SELECT rowid FROM runs WHERE id = ?', before) : undefined;
    const sql = `SELECT * FROM runs WHERE ${flowId ? 'flow_id = ? AND' : ''} rowid < ? ORDER BY rowid DESC LIMIT ?`;
    return this.#db.all(sql, ...(flowId ? [flowId] : []), end ?? Number.MAX_SAFE_INTEGER, limit);
  }

  inState(state: RunState): Run[] {
    return this.#db.all('SELECT * FROM runs WHERE state = ? ORDER BY rowid', state);
  }

  needingAttention(): Run[] {
    return this.#db.all('SELECT * FROM runs INDEXED BY runs_in_attention WHERE needs_attention ORDER BY rowid');
  }

  /** The latest run that was given this recording, by its payload or by handing a file over. */
  lastOfRecording(audioRef: string): Run | undefined {
    const sql = `SELECT * FROM runs WHERE trigger_event ->> '$.payload.audio_ref' = ?
      OR id IN (SELECT run_id FROM steps WHERE result ->> 'audio_ref' = ?) ORDER BY rowid DESC`;
    return this.#db.get(sql, audioRef, audioRef);
  }

  /** The recordings that a run has handed over or fetched. */
  audioRefs(id: string): string[] {
    const sql = `SELECT DISTINCT result ->> 'audio_ref' AS ref FROM steps WHERE run_id = ? AND ref IS NOT NULL`;
    return this.#db.values(sql, id);
  }

  startedBy(sessionId: string): Run[] {
    return this.#db.all('SELECT * FROM runs WHERE parent_session_id = ? ORDER BY rowid', sessionId);
  }

  /** The run itself, then the run that started it, and so on. Empty for a session that is not a run. */
  lineage(sessionId: string): Run[] {
    const run = this.find(sessionId);
    return run ? [run, ...this.lineage(run.parent_session_id ?? '')] : [];
  }

  steps(id: string): Step[] {
    return this.#db.all('SELECT name, result, created_at FROM steps WHERE run_id = ? ORDER BY rowid', id);
  }
}
