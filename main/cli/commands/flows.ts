import { readFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import type { Outputs } from '../../api/router.ts';
import { Failure, messageOf } from '../../base/failure.ts';
import { checkedFileSize } from '../../base/files.ts';
import { localTime, table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

type Flow = Outputs['flows']['enable'];

interface EnableOptions {
  scope?: 'own' | 'account';
  grantAccountScope?: boolean;
  site?: string;
  tool?: string[];
}

export function addFlowCommands(program: Command, terminal: Terminal): void {
  const flows = program
    .command('flows')
    .description("turn flows on and off, and edit the site's copies of the presets");

  flows.command('list').action(() => terminal.show((api) => api.flows.list.query(), describeFlows));

  flows
    .command('enable <slug>')
    .addOption(new Option('--scope <scope>', 'whose transcripts an evaluation reads').choices(['own', 'account']))
    .option('--grant-account-scope', "let it read every agent's artifacts")
    .option('--site <site>', "evaluate only this site's transcripts")
    .option('--tool <tools...>', 'add action tools, as SERVER/TOOL')
    .action((slug: string, { tool, ...options }: EnableOptions) =>
      terminal.show((api) => api.flows.enable.mutate({ slug, tools: tool, ...options }), describeFlow),
    );

  flows
    .command('disable <slug>')
    .action((slug: string) => terminal.show((api) => api.flows.disable.mutate({ slug }), describeFlow));

  flows
    .command('revoke <slug>')
    .description('take back the account scope grant')
    .action((slug: string) =>
      terminal.show((api) => api.flows.grantAccountScope.mutate({ slug, granted: false }), describeFlow),
    );

  flows
    .command('copy <preset>')
    .description('make another, disabled copy of a preset')
    .action((slug: string) => terminal.show((api) => api.flows.copy.mutate({ slug }), describeFlow));

  flows
    .command('show <slug>')
    .description("print a flow's definition as YAML")
    .action(async (slug: string) => {
      const { stringify } = await import('yaml');
      await terminal.show(
        (api) => api.flows.definition.query({ slug }),
        (definition) => stringify(definition).trimEnd(),
      );
    });

  flows
    .command('edit <slug> <file>')
    .description("replace a flow's definition with a YAML file")
    .action(async (slug: string, file: string) => {
      const definition = await readDefinition(file);
      await terminal.show((api) => api.flows.edit.mutate({ slug, definition }), describeFlow);
    });
}

/** A preset file will do as well: its `slug` is left out. */
async function readDefinition(file: string): Promise<unknown> {
  const [{ parse }, { decodeText }] = await Promise.all([import('yaml'), import('../../transcript/read.ts')]);
  await checkedFileSize(file);
  const text = decodeText(await readFile(file));
  try {
    return { ...(parse(text) as object), slug: undefined };
  } catch (error) {
    throw new Failure('invalid_request', `${file} is not YAML. ${messageOf(error)}`);
  }
}

function describeFlows(flows: Flow[]): string {
  const rows = flows.map(({ slug, enabled, next_due_at, schedule_config }) => [
    slug,
    enabled ? 'on' : 'off',
    next_due_at ? `next ${localTime(next_due_at)}` : (schedule_config?.expr ?? 'on demand'),
  ]);
  return table(rows, 'There are no flows.');
}

function describeFlow(flow: Flow): string {
  const warnings = flow.missing_tools.map((tool) => `No registered server offers ${tool}, so it will not be used yet.`);
  return [describeFlows([flow]), ...warnings].join('\n');
}
