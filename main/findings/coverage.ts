import type { Artifact } from '../artifacts/artifact.ts';
import { IS_LATEST } from '../artifacts/versions.ts';
import { DAY, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';
import { ACCOUNT_SCOPE_GRANT, criteriaOf, hasWindows } from '../flows/definition.ts';
import { criteriaOfFlow, type Flow, type Flows } from '../flows/flows.ts';
import type { Runs } from '../flows/runs.ts';
import type { Findings } from './findings.ts';

/** `uncovered`: as the flows are set up, none will ever evaluate it. */
export type EvaluationState = 'evaluated' | 'due' | 'uncovered' | 'unreadable';

interface CoverageParts {
  db: Database;
  flows: Flows;
  runs: Runs;
  findings: Findings;
}

/** Which flows will evaluate which transcripts, as things stand now. Make a new one for each question. */
export class Coverage {
  readonly #parts: CoverageParts;
  readonly #readers: { flow: Flow; from: string; reads: (transcript: Artifact) => boolean }[];
  readonly #running: Set<string>;

  constructor(parts: CoverageParts) {
    this.#parts = parts;
    const running = parts.runs.inState('running');
    this.#running = new Set(running.filter((run) => run.definition.program === 'shift-handover').map(({ id }) => id));
    this.#readers = parts.flows
      .list()
      .filter(({ enabled, definition }) => enabled && definition.schedule_config && hasWindows(definition))
      .map((flow) => {
        const underWay = running
          .filter((run) => run.flow_id === flow.id)
          .map((run) => criteriaOf(run.trigger_event.payload).window?.from);
        const [from = ''] = [flow.next_window_from, ...underWay].filter((time) => typeof time === 'string').sort();
        return { flow, from, reads: readerOf(flow) };
      });
  }

  /** The enabled evaluations whose scope, labels and kinds take in this transcript. */
  flowsFor(transcript: Artifact): Flow[] {
    return this.#readers.filter(({ reads }) => reads(transcript)).map(({ flow }) => flow);
  }

  stateOf(transcript: Artifact): EvaluationState {
    const { findings } = this.#parts;
    if (findings.evaluations(transcript.id).length) return 'evaluated';
    if (findings.analysis(transcript.id)?.problem) return 'unreadable';
    const isDue = this.#readers.some(({ from, reads }) => from <= transcript.created_at && reads(transcript));
    return isDue || this.#running.has(transcript.runtime_session_id) ? 'due' : 'uncovered';
  }

  /** The ids of the last 30 days' transcripts that no flow has evaluated, newest first. */
  unevaluated(now: Date, limit: number, site?: string): string[] {
    const sql = `SELECT id FROM artifacts
      WHERE created_at >= ? AND kind = 'transcript' AND availability = 'available'
        AND NOT EXISTS (SELECT 1 FROM evaluations WHERE artifact_id = artifacts.id) AND ${IS_LATEST}
        AND coalesce(coalesce(labels ->> 'site', '') = ?, 1)
      ORDER BY created_at DESC LIMIT ?`;
    return this.#parts.db.values(sql, timestamp(now, -30 * DAY), site ?? null, limit);
  }
}

function readerOf(flow: Flow): (transcript: Artifact) => boolean {
  const { scope, labels, kinds } = criteriaOfFlow(flow.definition);
  return (transcript) =>
    kinds.some((kind) => kind === transcript.kind) &&
    (scope === 'own' ? transcript.agent_id === flow.id : flow.grants.includes(ACCOUNT_SCOPE_GRANT)) &&
    Object.entries(labels).every(([key, value]) => value === '' || transcript.labels[key] === value);
}
