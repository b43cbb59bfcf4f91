import { setTimeout } from 'node:timers/promises';
import type { Api } from '../api/attach.ts';
import type { Outputs } from '../api/router.ts';
import { Failure } from '../base/failure.ts';
import type { ModelName } from '../models/catalog.ts';
import type { ModelProgress } from '../models/store.ts';
import type { Terminal } from './terminal.ts';

type Run = Outputs['runs']['follow'];

/** Waits until a run has ended or parked. A typed command downloads a model that the run lacks, and goes on. */
export async function followRun(terminal: Terminal, api: Api, id: string): Promise<Run> {
  const run = await settle(terminal, api, id);
  if (run.error?.code !== 'model_missing') return run;
  await downloadModels(terminal, api, await api.models.neededBy.query({ flow: run.flow }));
  await api.runs.retry.mutate({ id });
  return settle(terminal, api, id);
}

/** Follows a run that this command has started, and prints it. Ctrl-C cancels it. */
export async function reportRun(terminal: Terminal, api: Api, { run_id: id }: Pick<Run, 'run_id'>): Promise<void> {
  const cancel = (): void => void api.runs.cancel.mutate({ id }).catch(() => process.exit(130));
  process.once('SIGINT', cancel);
  printRun(terminal, await followRun(terminal, api, id).finally(() => process.off('SIGINT', cancel)));
}

export function printRun(terminal: Terminal, run: Run): void {
  terminal.print(run, describeRun);
  if (run.state === 'failed') process.exitCode = 1;
}

export function describeRun({ run_id, flow, state, result, error }: Run): string {
  const head = `${flow}: ${state} (run ${run_id})`;
  if (state === 'waiting') return `${head}\nIt needs a decision: shiftscribe attention list`;
  if (state === 'failed')
    return `${head}\n${error?.hint} (${error?.code})\nTo go on from there: shiftscribe runs retry ${run_id}`;
  const fields = Object.entries(result ?? {}).filter(([name, value]) => name !== 'status' && value !== null);
  return [
    head,
    ...fields.map(([name, value]) => `  ${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`),
  ].join('\n');
}

export async function downloadModels(terminal: Terminal, api: Api, names: ModelName[]): Promise<void> {
  for (const name of names) {
    await api.models.download.mutate({ name });
    for (;;) {
      const { progress, error } = (await api.models.list.query()).find((model) => model.name === name) ?? {};
      if (error) throw new Failure(error.code, error.hint);
      if (!progress) break;
      terminal.progress(describeDownload(name, progress));
      await setTimeout(200);
    }
  }
}

export function describeDownload(name: string, { phase, done, total }: ModelProgress): string {
  if (phase === 'downloading') return `Downloading ${name}: ${Math.floor(done / 1e6)} of ${Math.ceil(total / 1e6)} MB`;
  return phase === 'converting' ? `Preparing ${name} for this machine` : `Fetching ${name}`;
}

async function settle(terminal: Terminal, api: Api, id: string): Promise<Run> {
  for (;;) {
    const run = await api.runs.follow.query({ id });
    if (run.state !== 'running') return run;
    const { activity, done = 0, total } = run.progress ?? {};
    if (activity) terminal.progress(total ? `${activity}: ${Math.floor((100 * done) / total)}%` : activity);
  }
}
