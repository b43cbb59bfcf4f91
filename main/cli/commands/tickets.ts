import { type Command, Option } from 'commander';
import type { Inputs, Outputs } from '../../api/router.ts';
import { wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

interface SetupOptions {
  webhook?: string;
  to?: string[];
  from?: string;
  smtp?: string;
  port?: number;
  user?: string;
  secret?: string;
  reportHazardsAfter?: number;
}

export function addTicketCommands(program: Command, terminal: Terminal): void {
  const tickets = program.command('tickets').description('send approved actions to a webhook or a mailbox');

  tickets
    .command('setup')
    .description("set up the bundled ticket server, and put it on the evaluation's list")
    .addOption(
      new Option('--webhook <url>', 'post each ticket here, as JSON').conflicts(['smtp', 'to', 'from', 'port', 'user']),
    )
    .option('--smtp <host>', 'send each ticket through this mail server')
    .option('--port <number>', "the mail server's (default: 587)", wholeNumber)
    .option('--user <name>', "the mail server's login")
    .option('--from <address>')
    .option('--to <addresses...>')
    .addOption(
      new Option('--secret <secret>', "the webhook's bearer token, or the login's password").env(
        'SHIFTSCRIBE_TICKET_SECRET',
      ),
    )
    .option(
      '--report-hazards-after <hours>',
      'report a hazard that nobody has decided by then; 0 for never',
      wholeNumber,
    )
    .action((options: SetupOptions, self: Command) => {
      const { reportHazardsAfter: hours } = options;
      const destination = destinationOf(options);
      if (!destination && hours === undefined)
        self.error('error: give --webhook URL, or --smtp HOST with --from and --to');
      const choice = { destination, report_hazards_after_hours: hours === 0 ? null : hours };
      return terminal.show((api) => api.tickets.setUp.mutate(choice), describeTickets);
    });

  tickets
    .command('show')
    .description('where tickets go')
    .action(() => terminal.show((api) => api.tickets.get.query(), describeTickets));

  tickets
    .command('test')
    .description('send a test ticket')
    .action(() =>
      terminal.withEngine(async ({ api }) => {
        const outcome = await api.tickets.test.mutate();
        terminal.print(outcome, ({ state, detail }) => detail ?? state);
        if (outcome.state !== 'sent') process.exitCode = 1;
      }),
    );

  tickets
    .command('off')
    .description('turn it off, and forget its secrets')
    .action(() => terminal.show((api) => api.tickets.turnOff.mutate(), describeTickets));
}

function destinationOf({
  webhook,
  smtp,
  port,
  user,
  secret,
  from = '',
  to = [],
}: SetupOptions): Inputs['tickets']['setUp']['destination'] {
  if (webhook) return { by: 'webhook', url: webhook, token: secret };
  return smtp ? { by: 'email', host: smtp, port, user, password: secret, from, to } : undefined;
}

function describeTickets({ destination, report_hazards_after_hours: hours }: Outputs['tickets']['get']): string {
  if (!destination) return 'The ticket server is off.';
  const where =
    destination.by === 'webhook' ? `to a webhook on ${destination.host}` : `by e-mail to ${destination.to.join(', ')}`;
  return `Approved actions go ${where}.${hours ? ` So does a hazard that nobody has decided after ${hours} h.` : ''}`;
}
