import type { Command } from 'commander';
import type { Outputs } from '../../api/router.ts';
import { localTime } from '../format.ts';
import type { Terminal } from '../terminal.ts';
import { remarksOn } from './items.ts';

type Sheet = Outputs['sheet']['current'];
type Line = Sheet['sections'][number]['lines'][number];

const HEADINGS = { hazards: 'Open hazards and overrides', new: 'New', carried: 'Carried over', closed: 'Closed' };
const LATER = { added: 'ADDED LATER', repeated: 'MENTIONED AGAIN', closed: 'CLOSED SINCE' };

export function addSheetCommand(program: Command, terminal: Terminal): void {
  program
    .command('sheet <site>')
    .description("a site's handover sheet")
    .option('--next', 'the next sheet, though this shift has acknowledged one')
    .option('--acknowledge <name>', 'acknowledge it as it stands, and freeze it')
    .action((site: string, { next, acknowledge: name }: { next?: boolean; acknowledge?: string }) =>
      terminal.show(
        (api) =>
          name === undefined ? api.sheet.current.query({ site, next }) : api.sheet.acknowledge.mutate({ site, name }),
        describeSheet,
      ),
    );
}

function describeSheet({ site, date, shift, acknowledged, sections, unevaluated, undecided }: Sheet): string {
  return [
    `Handover sheet: ${[site, date, shift].filter(Boolean).join(', ')}`,
    acknowledged ? `Acknowledged by ${acknowledged.by}, ${localTime(acknowledged.at)}.` : 'Not acknowledged yet.',
    ...unevaluated
      .filter(({ state }) => state !== 'evaluated')
      .map(({ created_at, state }) => `A recording of ${localTime(created_at)} is not evaluated (${state}).`),
    ...(undecided ? [`Findings still undecided in Attention: ${undecided}.`] : []),
    ...sections.flatMap(({ section, total, lines }) => [
      `\n${HEADINGS[section]} (${total})`,
      ...lines.flatMap(describeLine),
      ...(total > lines.length ? [`  and ${total - lines.length} more`] : []),
    ]),
  ].join('\n');
}

function describeLine(line: Line): string[] {
  const { later, title, ticket, unconfirmed, comment } = line;
  const remarks = [remarksOn(line), ticket && `ticket ${ticket.reference ?? ticket.state}`].filter(Boolean);
  return [
    `- ${later ? `${LATER[later]}: ` : ''}${title ?? '(erased)'}  [${remarks.join(', ')}]`,
    ...unconfirmed.map((other) => `    Also reported, and not confirmed to be the same: ${other}`),
    ...(comment ? [`    ${comment}`] : []),
  ];
}
