import { type Command, Option } from 'commander';
import type { Inputs, Outputs } from '../../api/router.ts';
import { pair, table, wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

type Server = Outputs['servers']['add'];
type Rule = Outputs['rules']['add'];

interface AddOptions {
  url?: string;
  token?: string;
  env?: Record<string, string>;
}

export function addServerCommands(program: Command, terminal: Terminal): void {
  const servers = program.command('servers').description('register MCP servers, for audio and for actions');

  servers
    .command('add <name> [command...]')
    .description('register a server: `add NAME -- COMMAND...` or `add NAME --url URL`')
    .option('--url <url>', 'a Streamable HTTP endpoint')
    .addOption(new Option('--token <token>', 'its bearer token').env('SHIFTSCRIBE_SERVER_TOKEN'))
    .addOption(
      new Option('--env <key=value>', "a secret for the command's environment; can be repeated")
        .argParser(pair)
        .conflicts('url'),
    )
    .action((name: string, [command, ...args]: string[], { url, token, env }: AddOptions, self: Command) => {
      if (!url === !command) self.error('error: give either --url URL or -- COMMAND...');
      // The folder is kept so that a relative command still works when the app starts it.
      const address = command ? { command, args, env, cwd: process.cwd() } : { url: url ?? '', token };
      return terminal.show((api) => api.servers.add.mutate({ name, address }), describeServer);
    });

  servers.command('list').action(() =>
    terminal.show(
      (api) => api.servers.list.query(),
      (list) => list.map(describeServer).join('\n'),
    ),
  );

  servers
    .command('check <name>')
    .description('connect to it, and send what was waiting for it')
    .action((name: string) => terminal.show((api) => api.servers.check.mutate({ name }), describeServer));

  servers.command('remove <name>').action((name: string) =>
    terminal.show(
      (api) => api.servers.remove.mutate({ name }),
      () => 'Removed.',
    ),
  );

  const rules = program.command('rules').description('allow, deny or require approval for tool calls');

  rules
    .command('add <effect> <tool>')
    .description('the effect is allow, deny or require_approval')
    .option('--condition <cel>', 'CEL over `args`')
    .option('--priority <number>', 'the lowest that matches wins (default: 100)', wholeNumber)
    .option('--account-scope', 'with `allow send_note`: notes may reach any session')
    .action(
      (
        effect: Rule['effect'],
        tool: string,
        { accountScope, ...options }: Partial<Inputs['rules']['add']> & { accountScope?: boolean },
      ) =>
        terminal.show(
          (api) => api.rules.add.mutate({ ...options, effect, tool, account_scope: accountScope }),
          (rule) => describeRules([rule]),
        ),
    );

  rules.command('list').action(() => terminal.show((api) => api.rules.list.query(), describeRules));

  rules.command('remove <id>').action((id: string) =>
    terminal.show(
      (api) => api.rules.remove.mutate({ id }),
      () => 'Removed.',
    ),
  );
}

function describeServer({ name, command, url, tools }: Server): string {
  return [
    `${name}: ${url ?? command?.join(' ') ?? 'comes with Shiftscribe'}`,
    ...tools.map((tool) => `  ${name}/${tool.name}`),
  ].join('\n');
}

function describeRules(rules: Rule[]): string {
  const rows = rules.map((rule) => [
    rule.id,
    rule.priority,
    rule.effect,
    rule.tool,
    rule.condition,
    rule.account_scope ? 'account scope' : '',
  ]);
  return table(rows, "No rules: every tool on a flow's list is allowed, and actions still need approval.");
}
