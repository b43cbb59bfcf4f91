import type { Command } from 'commander';
import { describeRun, reportRun } from '../follow.ts';
import { jsonObject, localTime, table, wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addRunCommands(program: Command, terminal: Terminal): void {
  program
    .command('run <slug>')
    .description('run a flow now; an evaluation gets the window up to now')
    .option('--payload <json>', "the run's input", jsonObject)
    .action((flow: string, { payload }: { payload?: Record<string, unknown> }) =>
      terminal.withEngine(async ({ api }) => reportRun(terminal, api, await api.runs.start.mutate({ flow, payload }))),
    );

  const runs = program.command('runs').description('look at, retry and cancel runs');

  runs
    .command('list')
    .option('--flow <slug>')
    .option('--limit <count>', 'at most 500 (default: 50)', wholeNumber)
    .option('--cursor <run>', 'go on after this run')
    .action((options: { flow?: string; limit?: number; cursor?: string }) =>
      terminal.show(
        (api) => api.runs.list.query({ ...options, with_steps: terminal.json }),
        (list) =>
          table(
            list.map((run) => [run.run_id, localTime(run.created_at), run.flow, run.state, run.error?.code]),
            'No runs yet.',
          ),
      ),
    );

  runs.command('show <id>').action((id: string) =>
    terminal.show(
      (api) => api.runs.show.query({ id }),
      (run) => {
        const steps = table(
          run.steps.map(({ created_at, name }) => [localTime(created_at), name]),
          'No steps yet.',
        );
        return [describeRun(run), steps, ...run.notes.map(({ sender, text }) => `Note from ${sender}: ${text}`)].join(
          '\n\n',
        );
      },
    ),
  );

  runs
    .command('retry <id>')
    .description('go on from where a failed or interrupted run stopped')
    .action((id: string) =>
      terminal.withEngine(async ({ api }) => reportRun(terminal, api, await api.runs.retry.mutate({ id }))),
    );

  runs
    .command('cancel <id>')
    .action((id: string) =>
      terminal.withEngine(async ({ api }) => reportRun(terminal, api, await api.runs.cancel.mutate({ id }))),
    );
}
