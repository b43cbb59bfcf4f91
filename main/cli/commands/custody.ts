import type { Command } from 'commander';
import type { Receipt } from '../../custody/receipt.ts';
import { localTime, table, wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

interface AuditOptions {
  since?: string;
  until?: string;
  toolCalls?: boolean;
  limit?: number;
  cursor?: number;
  csv?: boolean;
}

export function addCustodyCommands(program: Command, terminal: Terminal): void {
  addErasureCommands(program, terminal);
  addRetentionCommands(program, terminal);

  program
    .command('audit')
    .description('who decided and changed what, newest first')
    .option('--since <time>')
    .option('--until <time>')
    .option('--tool-calls', 'also every tool call')
    .option('--limit <count>', 'at most 1000 (default: 50)', wholeNumber)
    .option('--cursor <cursor>', 'the next page', wholeNumber)
    .option('--csv', 'print all of it as CSV, oldest first')
    .action(({ csv, toolCalls: tool_calls, ...bounds }: AuditOptions) =>
      terminal.withEngine(async ({ api }) => {
        if (csv) return void process.stdout.write(await api.audit.csv.mutate({ ...bounds, tool_calls }));
        terminal.print(await api.audit.list.query({ ...bounds, tool_calls }), ({ items, next_cursor }) => {
          const rows = items.map(({ at, actor, event, subject, about }) => [
            localTime(at),
            actor,
            event,
            about ?? subject,
          ]);
          return table(rows, 'Nothing was found.') + (next_cursor ? `\nThere is more: --cursor ${next_cursor}` : '');
        });
      }),
    );
}

function addErasureCommands(program: Command, terminal: Terminal): void {
  program
    .command('erase <id>')
    .description('erase a recording and everything derived from it, in backups too')
    .option('--yes', 'erase it for good; without this, only show what would go')
    .action((id: string, { yes }: { yes?: boolean }) =>
      terminal.withEngine(async ({ api }) => {
        if (yes) {
          const receipt = await api.custody.erase.mutate({ id });
          if (!receipt.finished) process.exitCode = 1;
          return terminal.print(receipt, describeErasure);
        }
        const { erased_at, erased_by, ...preview } = await api.custody.previewErasure.query({ id });
        const next = preview.held ? 'It is under legal hold.' : 'Add --yes to erase it for good.';
        terminal.print(preview, () => `${describeReceipt(preview)}\nNothing was erased. ${next}`);
      }),
    );

  program
    .command('receipts')
    .description('the receipts of all erasures')
    .action(() =>
      terminal.show(
        (api) => api.custody.receipts.query(),
        (receipts) => receipts.map(describeErasure).join('\n\n') || 'Nothing has been erased.',
      ),
    );

  program
    .command('hold <id>')
    .description('put a recording under legal hold, which stops its retention and erasure')
    .option('--lift', 'end the hold')
    .action((id: string, { lift }: { lift?: boolean }) =>
      terminal.show(
        (api) => api.custody.hold.mutate({ id, held: !lift }),
        ({ name }) => `${name} is ${lift ? 'no longer ' : ''}under legal hold.`,
      ),
    );

  program
    .command('relabel <id>')
    .description("correct a recording's site or shift")
    .option('--site <site>')
    .option('--shift <shift>')
    .action((id: string, labels: { site?: string; shift?: string }) =>
      terminal.show(
        (api) => api.custody.relabel.mutate({ id, ...labels }),
        ({ artifact: { name, labels: now }, actions_sent }) =>
          `${name} is now of ${now.site}, shift ${now.shift}.` +
          (actions_sent
            ? ` Actions already sent with the old labels: ${actions_sent}. Correct them where they went.`
            : ''),
      ),
    );
}

function addRetentionCommands(program: Command, terminal: Terminal): void {
  const retention = program.command('retention').description('see and apply retention; its periods are settings');

  retention.command('status').action(() =>
    terminal.show(
      (api) => api.custody.status.query(),
      ({ overdue, clock_doubted_since, held }) =>
        [
          ...(clock_doubted_since ? ['Retention is paused, since the clock has leapt.'] : []),
          `Past their period: ${overdue}. Under legal hold: ${held.length}.`,
          ...held.map(({ id, name }) => `  ${id}  ${name}`),
        ].join('\n'),
    ),
  );

  retention
    .command('apply')
    .description('expire what is past its period, as the running app does each hour')
    .action(() =>
      terminal.show(
        (api) => api.custody.applyRetention.mutate(),
        ({ expired, kept }) => `Expired: ${expired}. Kept, since they are in use: ${kept}.`,
      ),
    );

  retention
    .command('confirm-clock')
    .description('say that the date is right, after it has leapt')
    .action(() =>
      terminal.show(
        (api) => api.custody.confirmClock.mutate(),
        () => 'Retention goes on from the present date.',
      ),
    );
}

function describeErasure(receipt: Receipt & { finished: boolean }): string {
  const rest = receipt.finished ? '' : ' Some files of ours still hold it: run `shiftscribe doctor`.';
  return `${describeReceipt(receipt)}\nErased on ${localTime(receipt.erased_at)} by ${receipt.erased_by}.${rest}`;
}

function describeReceipt(receipt: Omit<Receipt, 'erased_at' | 'erased_by'>): string {
  const { id, site, shift, shift_date, artifacts, beyond_reach } = receipt;
  const copies = beyond_reach.map(({ kind, where, at, detail }) => ['', kind, where, at && localTime(at), detail]);
  return [
    [id, site, shift, shift_date].filter(Boolean).join('  '),
    `Artifacts: ${artifacts.length}. Identical copies: ${receipt.identical_copies}. Findings: ${receipt.findings}.`,
    `Reports that quote it: ${receipt.reports_changed}. Unsent actions: ${receipt.actions_withdrawn}.`,
    'Copies beyond our reach:',
    table(copies, '  None that we know of.'),
  ].join('\n');
}
