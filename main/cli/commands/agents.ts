import type { Command } from 'commander';
import type { Api } from '../../api/attach.ts';
import type { Inputs, Outputs } from '../../api/router.ts';
import { Failure } from '../../base/failure.ts';
import { localTime, table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

type Agent = Outputs['agents']['edit'];

interface Permissions {
  tool?: Inputs['agents']['add']['tools'];
  grantAccountScope?: boolean;
}

const GRANT = "let it read every agent's and flow's artifacts";

export function addAgentCommands(program: Command, terminal: Terminal): void {
  const agents = program.command('agents').description('let other agents call the built-in tools over MCP');

  const showToken = (issue: (api: Api) => Promise<Outputs['agents']['add']>): Promise<void> =>
    terminal.show(
      async (api) => ({ ...(await issue(api)), url: (await api.agents.connection.query()).url }),
      ({ name, token, url }) =>
        [
          `The token of ${name}, which is shown only now:\n\n  ${token}\n`,
          'On stdio: run `shiftscribe mcp` with it in SHIFTSCRIBE_TOKEN.',
          `On HTTP, while the app runs: send it as a bearer token to ${url ?? "/mcp at the app's address"}`,
        ].join('\n'),
    );

  agents
    .command('add <name>')
    .description('make an agent, and print its token')
    .option('--tool <tool...>', 'the built-in tools that it may call (default: all)')
    .option('--grant-account-scope', GRANT)
    .action((name: string, { tool: tools, grantAccountScope }: Permissions) =>
      showToken((api) => api.agents.add.mutate({ name, tools, grantAccountScope })),
    );

  agents.command('list').action(() => terminal.show((api) => api.agents.list.query(), describeAgents));

  agents
    .command('edit <name>')
    .option('--tool <tool...>', 'replace its tool list')
    .option('--grant-account-scope', GRANT)
    .option('--no-grant-account-scope', 'take that back')
    .action((name: string, { tool: tools, grantAccountScope }: Permissions) =>
      terminal.show(
        (api) => api.agents.edit.mutate({ name, tools, grantAccountScope }),
        (agent) => describeAgents([agent]),
      ),
    );

  agents
    .command('renew <name>')
    .description('replace its token, or let a revoked agent back in')
    .action((name: string) => showToken((api) => api.agents.renew.mutate({ name })));

  agents
    .command('revoke <name>')
    .description('make its token stop working; its artifacts stay')
    .action((name: string) =>
      terminal.show(
        (api) => api.agents.revoke.mutate({ name }),
        () => 'Revoked.',
      ),
    );

  program
    .command('mcp')
    .description('serve the built-in tools over stdio, as the agent whose token is in SHIFTSCRIBE_TOKEN')
    .action(async () => {
      const token = process.env.SHIFTSCRIBE_TOKEN?.trim();
      if (!token) throw new Failure('unauthorized', 'Set SHIFTSCRIBE_TOKEN. `shiftscribe agents add NAME` prints one.');
      await (await import('../../api/mcp/stdio.ts')).serveAgent(terminal.dataFolder, token);
    });
}

function describeAgents(agents: Agent[]): string {
  const rows = agents.map(({ name, revoked_at, last_called_at, grants, tools }) => [
    name,
    revoked_at ? 'revoked' : last_called_at ? `last call ${localTime(last_called_at)}` : 'no calls yet',
    grants.length ? 'account scope' : 'own scope',
    tools.join(' '),
  ]);
  return table(rows, 'No agents. Make one: shiftscribe agents add NAME');
}
