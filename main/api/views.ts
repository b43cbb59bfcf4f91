import type { Artifact } from '../artifacts/artifact.ts';
import { versionsOf } from '../artifacts/versions.ts';
import type { Request } from '../attention/request.ts';
import type { Timestamp } from '../base/clock.ts';
import type { FailureData } from '../base/failure.ts';
import type { Engine } from '../engine.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { type Outcome, outcomeOf } from '../findings/outcome.ts';
import type { Progress } from '../flows/runner.ts';
import type { Run, RunResult, RunState, Trigger } from '../flows/runs.ts';
import { type MatterView, matterView } from './item-views.ts';

export interface RunView {
  run_id: string;
  state: RunState;
  result: RunResult | null;
  error: FailureData | null;
  flow: string;
  flow_name: string;
  started_by: string;
  trigger_event: Trigger;
  progress?: Progress;
  created_at: Timestamp;
  ended_at: Timestamp | null;
}

export type FindingView = Pick<
  StoredFinding,
  'id' | 'artifact_id' | 'site' | 'class' | 'topic' | 'title' | 'quote' | 'cues'
> & {
  shift?: string;
  shift_date?: string;
  outcome?: Outcome;
  /** Its item, and what else has been said and decided about the same matter. */
  matter?: MatterView;
};

export function runView({ flows, runner, requests }: Engine, run: Run): RunView {
  const { id, state, result, error, started_by, trigger_event, created_at, ended_at } = run;
  const decided = requests.ofSession(id).filter(({ status }) => status !== 'pending');
  const answers = Object.fromEntries(decided.map((request) => [request.id, answerOf(requests, request)]));
  return {
    run_id: id,
    state,
    result,
    error,
    flow: flows.get(run.flow_id).slug,
    flow_name: run.definition.name,
    started_by,
    trigger_event: { ...trigger_event, payload: { ...trigger_event.payload, answers } },
    progress: runner.progress(id),
    created_at,
    ended_at,
  };
}

function answerOf(requests: Engine['requests'], request: Request): object {
  const { status, answered_by, answered_at } = request;
  if (request.type === 'approval') {
    return {
      tool_name: 'request_approval',
      status,
      answer: status,
      answered_by,
      answered_at,
      operation: request.body.operation,
    };
  }
  const items = requests.items(request.id);
  const rows = items.length ? Object.fromEntries(items.map(({ id, decision }) => [id, decision])) : null;
  return { tool_name: 'ask_user', status, answer: request.answer ?? rows, answered_by, answered_at };
}

export function findingView(engine: Engine, finding: StoredFinding): FindingView {
  const { id, artifact_id, site, topic, title, quote, cues } = finding;
  const { shift, shift_date } = engine.artifacts.get(artifact_id).labels;
  return {
    id,
    artifact_id,
    site,
    shift,
    shift_date,
    class: finding.class,
    topic,
    title,
    quote,
    cues,
    outcome: outcomeOf(finding, engine),
    matter: matterView(engine, finding),
  };
}

/** A transcript's own findings, and those of its other versions that became items and have no twin among them. */
export function shownFindings({ findings, items }: Engine, transcriptId: string): StoredFinding[] {
  const own = findings.of(transcriptId);
  const fingerprints = new Set(own.map(({ fingerprint }) => fingerprint));
  const others = findings
    .acrossVersions(transcriptId)
    .filter((finding) => !fingerprints.has(finding.fingerprint) && items.mentionOf(finding)?.id === finding.id);
  return [...own, ...others];
}

/** A transcript's recording, if it is kept. It belongs to the original, whichever version is asked about. */
export function audioOf({ db, artifacts }: Engine, transcriptId: string): Artifact | undefined {
  const children = artifacts.children(versionsOf(db, transcriptId)[0]!.id);
  return children.find(({ kind, availability }) => kind === 'audio' && availability === 'available');
}
