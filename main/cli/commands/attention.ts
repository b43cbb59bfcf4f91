import type { Command } from 'commander';
import type { Api } from '../../api/attach.ts';
import type { Outputs } from '../../api/router.ts';
import { followRun, printRun } from '../follow.ts';
import { jsonObject } from '../format.ts';
import type { Terminal } from '../terminal.ts';

type Entry = Outputs['attention']['list'][number];

export function addAttentionCommands(program: Command, terminal: Terminal): void {
  const attention = program.command('attention').description('decide suggestions, actions and questions');

  /** Prints the run that was waiting, once it has ended or parked again. What an outside agent asked has none. */
  const decide = (decision: (api: Api) => Promise<{ run_id: string | null }>): Promise<void> =>
    terminal.withEngine(async ({ api }) => {
      const { run_id } = await decision(api);
      if (!run_id) return terminal.print({ run_id, state: null, result: null }, () => 'Saved.');
      printRun(terminal, await followRun(terminal, api, run_id));
    });

  attention
    .command('list')
    .description('everything that needs a person')
    .action(() => terminal.show((api) => api.attention.list.query(), describeAttention));

  attention
    .command('answer <id>')
    .description('answer a question, or decide some of its rows')
    .option('--text <text>')
    .option('--accept <rows...>')
    .option('--dismiss <rows...>')
    .action((id: string, reply: { text?: string; accept?: string[]; dismiss?: string[] }) =>
      decide((api) => api.attention.answer.mutate({ id, ...reply })),
    );

  attention
    .command('approve <id>')
    .description('approve an action, or send a held delivery (again)')
    .option('--arguments <json>', 'approve these arguments in place of the proposed ones', jsonObject)
    .action((id: string, edit: { arguments?: Record<string, unknown> }) =>
      decide((api) => api.attention.approve.mutate({ id, ...edit })),
    );

  attention
    .command('deny <id>')
    .description('deny an action or a question, or withdraw a delivery')
    .action((id: string) => decide((api) => api.attention.deny.mutate({ id })));

  attention
    .command('raise <id>')
    .description('give what expired undecided another day')
    .action((id: string) =>
      terminal.show(
        (api) => api.attention.raiseAgain.mutate({ id }),
        () => 'Raised again.',
      ),
    );

  attention
    .command('clear <id>')
    .description('clear what expired or failed, or mark an unanswered delivery as arrived')
    .action((id: string) =>
      terminal.show(
        (api) => api.attention.clear.mutate({ id }),
        () => 'Cleared.',
      ),
    );
}

export function describeAttention(entries: Entry[]): string {
  return entries.map((entry) => linesOf(entry).join('\n')).join('\n\n') || 'Nothing needs attention.';
}

function linesOf(entry: Entry): string[] {
  const head = `${entry.type} ${entry.id}${'status' in entry && entry.status === 'expired' ? ' (expired)' : ''}`;
  switch (entry.type) {
    case 'question':
      return [
        head,
        `  ${entry.question}${entry.options?.length ? ` (${entry.options.join(' | ')})` : ''}`,
        ...entry.items.flatMap(({ id, title, description, severity }) => [
          `  ${severity === 'high' ? '!' : '-'} ${title ?? ''}  [row ${id}]`,
          ...(description ? [`      “${description}”`] : []),
        ]),
      ];
    case 'approval': {
      const call = entry.call ? [`  Sends: ${JSON.stringify(entry.call.arguments)}`] : [];
      return [head, `  ${entry.operation}`, `  ${entry.context.replace(/\n+/g, '\n  ')}`, ...call];
    }
    case 'delivery':
      return [head, `  ${entry.approval.operation}`, `  ${entry.state}${entry.detail ? `: ${entry.detail}` : ''}`];
    case 'failure':
      return [head, `  ${entry.run.flow_name}: ${entry.run.error?.hint}`];
  }
}
