import { Argument, type Command, Option } from 'commander';
import { CLASSES, type FindingClass, type Topic, TOPICS } from '../../analyst/analysis.ts';
import type { Outputs } from '../../api/router.ts';
import { localTime, table, wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

type Item = Outputs['items']['list'][number];
type Finding = Outputs['findings']['raise'];

interface RaiseOptions {
  cue: number[];
  class: 'action' | 'suggestion';
  topic: Topic;
  title?: string;
}

const VERBS = {
  confirm: 'mark it reviewed and still open, with all that was joined to it',
  close: 'it is dealt with',
  reopen: 'undo closing or dismissing it',
};

export function addItemCommands(program: Command, terminal: Terminal): void {
  const items = program.command('items').description('follow hazards and open work until they are closed');

  items
    .command('list')
    .description('open items, hazards first')
    .option('--site <site>')
    .option('--ended', 'closed and dismissed items instead')
    .action((filter: { site?: string; ended?: boolean }) =>
      terminal.show(
        (api) => api.items.list.query(filter),
        (list) =>
          table(
            list.map((item) => [item.id, item.site, item.title, remarksOn(item)]),
            'No items.',
          ),
      ),
    );

  items
    .command('show <id>')
    .description('an item with its evidence and comments')
    .action((id: string) => terminal.show((api) => api.items.get.query({ id }), describeItem));

  items
    .command('assign <id>')
    .description('give it an owner or a due shift')
    .option('--owner <name>')
    .option('--due <date>', 'as YYYY-MM-DD')
    .option('--due-shift <shift>')
    .action((id: string, { owner, due, dueShift }: { owner?: string; due?: string; dueShift?: string }) =>
      terminal.show((api) => api.items.assign.mutate({ id, owner, due_date: due, due_shift: dueShift }), describeItem),
    );

  items
    .command('comment <id> <text>')
    .description('add a comment')
    .action((id: string, text: string) => terminal.show((api) => api.items.comment.mutate({ id, text }), describeItem));

  for (const verb of ['confirm', 'close', 'reopen'] as const) {
    items
      .command(`${verb} <id>`)
      .description(VERBS[verb])
      .action((id: string) => terminal.show((api) => api.items[verb].mutate({ id }), describeItem));
  }

  items
    .command('raise <transcript>')
    .description('raise a finding that the analyst missed')
    .requiredOption('--cue <numbers...>', 'counted from 1', (text, earlier?: number[]) => [
      ...(earlier ?? []),
      wholeNumber(text),
    ])
    .addOption(new Option('--topic <topic>').choices(TOPICS).makeOptionMandatory())
    .addOption(new Option('--class <class>').choices(['action', 'suggestion']).default('action'))
    .option('--title <title>')
    .action((transcript_id: string, { cue, ...judged }: RaiseOptions) =>
      terminal.show((api) => api.findings.raise.mutate({ transcript_id, cues: cue, ...judged }), describeFinding),
    );

  items
    .command('reclassify <finding>')
    .description("change a finding's class: info dismisses it, any other accepts it")
    .addArgument(new Argument('<class>').choices(CLASSES))
    .addOption(new Option('--topic <topic>').choices(TOPICS))
    .action((id: string, judged: FindingClass, { topic }: { topic?: Topic }) =>
      terminal.show((api) => api.findings.reclassify.mutate({ id, class: judged, topic }), describeFinding),
    );

  items
    .command('join <finding> <item>')
    .description("make a finding's item part of another that is the same matter")
    .action((id: string, item_id: string) =>
      terminal.show((api) => api.findings.join.mutate({ id, item_id }), describeFinding),
    );

  items
    .command('split <finding>')
    .description('make a wrongly joined finding an item of its own')
    .action((id: string) => terminal.show((api) => api.findings.split.mutate({ id }), describeFinding));
}

export function remarksOn(
  item: Pick<
    Item,
    'state' | 'risk' | 'unreviewed' | 'shifts' | 'closing_proposed' | 'overdue' | 'owner' | 'due_date' | 'due_shift'
  >,
): string {
  if (item.state !== 'open') return item.state;
  const remarks = [
    item.risk?.toUpperCase(),
    item.unreviewed && 'unreviewed',
    item.shifts > 1 && `${item.shifts} shifts running`,
    item.closing_proposed && 'said to be fixed',
    item.owner && `owner ${item.owner}`,
    item.due_date && `${item.overdue ? 'overdue since' : 'due'} ${item.due_date} ${item.due_shift ?? ''}`.trim(),
  ];
  return remarks.filter(Boolean).join(', ');
}

function describeItem(item: Outputs['items']['get']): string {
  return [
    `${item.title} (${item.site}, ${item.topic})`,
    remarksOn(item),
    ...(item.ticket ? [`Ticket ${item.ticket.state}${item.ticket.detail ? `: ${item.ticket.detail}` : ''}`] : []),
    ...item.mentions.flatMap(({ id, shift_date, shift, role, outcome, quote }) => [
      `\n${shift_date} ${shift ?? ''}: ${outcome?.decision ?? (role === 'repeat' ? 'joined' : role)}  [finding ${id}]`,
      `  “${quote}”`,
    ]),
    ...item.comments.map(({ created_at, author, text }) => `\n${localTime(created_at)} ${author}: ${text}`),
  ].join('\n');
}

function describeFinding({ title, class: judged, matter }: Finding): string {
  return `${title} (${judged})${matter ? `: item ${matter.item_id} is ${matter.state}` : ''}`;
}
