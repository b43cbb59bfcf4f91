import { setImmediate } from 'node:timers/promises';
import type { Artifact } from '../artifacts/artifact.ts';
import { isTextType } from '../artifacts/content.ts';
import { Failure } from '../base/failure.ts';
import type { Reading } from '../findings/findings.ts';
import { type Criteria, criteriaOf, evaluationSettings, type Window } from '../flows/definition.ts';
import { Parked } from '../flows/journal.ts';
import { raiseFindings } from '../items/raise-findings.ts';
import { renewSignatures } from '../items/renew-signatures.ts';
import { MAX_PAGE_BYTES } from '../tools/built-in/artifact-tools.ts';
import { ApprovalNeeded } from '../tools/gateway.ts';
import { parseTranscript } from '../transcript/read.ts';
import type { Context } from './context.ts';
import { tally, writeReport } from './report.ts';

export type Evaluation = {
  window: Window | null;
  transcripts: number;
  suggestions: number;
  actions_approved: number;
  /** Denied, or expired undecided. */
  actions_denied: number;
  report_artifact_id: string | null;
};

/** Failures that say nothing about the transcript in hand, and so must stop the run instead of marking it unreadable. */
const NOT_THE_TRANSCRIPT = ['model_missing', 'tool_not_allowed', 'tool_denied'];

/** How many transcripts' findings are raised in one transaction, during which the API cannot answer. */
const BATCH = 10;

export function transcriptEvaluation(context: Context): Promise<Evaluation> {
  const { window, ...criteria } = criteriaOf(context.run.trigger_event.payload);
  if (!window) throw new Error('An evaluation was started with no window.');
  return evaluate(context, criteria, window);
}

/** Turns the transcripts of a window into one question, an approval for each action, and one report. */
export async function evaluate(context: Context, criteria: Criteria, window: Window): Promise<Evaluation> {
  const { run, journal, gateway, caller, requests, outbox } = context;

  const found = journal.step('search', () => search(context, criteria, window));
  if (!found.length) {
    journal.settleWindow();
    return { ...emptyEvaluation(context), window };
  }

  try {
    for (const [done, id] of found.entries()) {
      context.progress({ activity: 'evaluating', done, total: found.length });
      await analyse(context, id);
    }
    await raise(context, found);
    if (evaluationSettings(run.definition).notify_source) for (const id of found) notifySource(context, id);
  } catch (error) {
    // A cancelled run still leaves its report.
    if (!context.isCancelled()) throw error;
  }

  // The outbox sends each action as soon as it is approved. This only waits for that, so that the report can tell of it.
  await outbox.idle();
  if (requests.ofSession(run.id).some(({ status }) => status === 'pending')) throw new Parked();

  return journal.step('report', () => {
    const report = gateway.call(caller, 'deposit_artifact', {
      content: { type: 'text', text: writeReport(context, window, found) },
      name: `transcript-evaluation ${window.from} - ${window.to}.md`,
      kind: 'document',
      labels: {
        report: 'transcript-evaluation',
        window_from: window.from,
        window_to: window.to,
        site: criteria.labels.site || 'all',
      },
    });
    return { window, transcripts: found.length, ...tally(context), report_artifact_id: report.id };
  });
}

export function emptyEvaluation({ run }: Context): Evaluation {
  const window = criteriaOf({ window: run.trigger_event.payload.window }).window ?? null;
  return { window, transcripts: 0, suggestions: 0, actions_approved: 0, actions_denied: 0, report_artifact_id: null };
}

/** The ids of what this flow has yet to evaluate in the window, oldest first. */
function search(
  { run, gateway, caller, findings }: Context,
  { scope, labels, kinds }: Criteria,
  window: Window,
): string[] {
  const isOurs = (artifact: Artifact): boolean =>
    artifact.kind === 'document' &&
    (!!artifact.labels.report || (!!artifact.parent_artifact_id && kinds.includes('transcript')));
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const query = { kind: kinds, labels, scope, since: window.from, until: window.to, limit: 50, cursor };
    const page = gateway.call(caller, 'search_artifacts', query);
    // Reports and summaries repeat what transcripts say.
    ids.push(
      ...page.items
        .filter((artifact) => !isOurs(artifact) && !findings.isClaimed(artifact.id, run.flow_id))
        .map(({ id }) => id),
    );
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return ids.reverse();
}

async function analyse(context: Context, id: string): Promise<void> {
  const { journal, findings, artifacts } = context;
  if (findings.isAnalysed(id)) return;
  await journal.task(
    `analyse ${id}`,
    () => read(context, id),
    (reading) => {
      // It may have been erased meanwhile.
      const transcript = artifacts.find(id);
      if (transcript) findings.record(transcript, reading);
    },
  );
}

/** One unreadable transcript must not stop the others, so its problem is an outcome, which the report and the app show. */
async function read(context: Context, id: string, attempts = 2): Promise<Reading> {
  const { run, analyst, settings, signal } = context;
  const { max_bytes, instructions } = evaluationSettings(run.definition);
  try {
    const { text, truncated } = readPages(context, id, max_bytes ?? Infinity);
    const languageModel = settings.values.language_model ?? undefined;
    context.artifacts.noteLanguageModel(id, languageModel);
    return {
      analysis: await analyst.analyze(parseTranscript(text), { languageModel, instructions, signal }),
      truncated,
    };
  } catch (error) {
    if (!(error instanceof Failure) || error instanceof ApprovalNeeded || NOT_THE_TRANSCRIPT.includes(error.code))
      throw error;
    return error.code === 'analyst_crashed' && attempts > 1 ? read(context, id, attempts - 1) : { problem: error.hint };
  }
}

function readPages({ gateway, caller }: Context, id: string, limit: number): { text: string; truncated: boolean } {
  let text = '';
  for (let offset = 0; ;) {
    const max_bytes = Math.min(MAX_PAGE_BYTES, limit - offset);
    const page = gateway.call(caller, 'get_artifact', { artifact_id: id, offset, max_bytes });
    if (!isTextType(page.artifact.content_type))
      throw new Failure('transcript_not_text', 'Only text can be evaluated.');
    text += page.text;
    if (page.next_offset === null || offset + max_bytes >= limit) return { text, truncated: page.truncated };
    offset = page.next_offset;
  }
}

/** A batch claims its transcripts as it raises their findings, so what is still unclaimed after a crash is what is left. */
async function raise(context: Context, found: string[]): Promise<void> {
  const { run, journal, findings, artifacts, signal } = context;
  signal.throwIfAborted();
  if (journal.result('raise findings')) return;
  await renewSignatures(context, found);
  signal.throwIfAborted();
  const raiseBatch = (ids: string[]): string[] => {
    const claimed = ids.filter((id) => findings.claim(id, run.flow_id, run.id));
    return raiseFindings({ ...context, definition: run.definition }, claimed);
  };
  let left = found.filter((id) => findings.isAnalysed(id) && !findings.isClaimed(id, run.flow_id));
  // Each batch reads the earlier matters of all its sites, so a backlog goes site by site.
  if (left.length > BATCH) left = [...Map.groupBy(left, (id) => artifacts.get(id).labels.site).values()].flat();
  while (left.length > BATCH) {
    const batch = left.splice(0, BATCH);
    journal.step(`raise from ${batch[0]}`, () => raiseBatch(batch));
    await setImmediate();
    signal.throwIfAborted();
  }
  journal.step('raise findings', () => {
    journal.settleWindow();
    return raiseBatch(left);
  });
}

/** A refusal is recorded as the step's result, and the run goes on. */
function notifySource({ journal, gateway, caller, artifacts, findings }: Context, id: string): void {
  const transcript = artifacts.find(id);
  if (!transcript) return;
  journal.step(`note ${id}`, () => {
    const open = findings.of(id).filter((finding) => finding.class !== 'info').length;
    const args = {
      text: `${transcript.content_block.uri} was evaluated. Open findings: ${open}.`,
      runtime_session_id: transcript.runtime_session_id,
    };
    try {
      const outcome = gateway.call(caller, 'send_note', args);
      return outcome.ok ? 'sent' : outcome.error.code;
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof ApprovalNeeded) throw error;
      return error.code;
    }
  });
}
