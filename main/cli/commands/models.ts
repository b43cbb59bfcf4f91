import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { ModelName } from '../../models/catalog.ts';
import type { ModelState } from '../../models/store.ts';
import { downloadModels } from '../follow.ts';
import { table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addModelCommands(program: Command, terminal: Terminal): void {
  const models = program.command('models').description('get the speech and findings models');

  models.command('list').action(() => terminal.show((api) => api.models.list.query(), describeModels));

  models
    .command('download [names...]')
    .description('download the named models, or those that the site needs')
    .action((names: ModelName[]) =>
      terminal.show(async (api) => {
        const needed = (await api.models.list.query()).filter((model) => model.needed).map(({ name }) => name);
        await downloadModels(terminal, api, names.length ? names : needed);
        return api.models.list.query();
      }, describeModels),
    );

  models
    .command('import <folder>')
    .description('take models from a folder, for a workstation with no network')
    .action((folder: string) =>
      terminal.show((api) => api.models.import.mutate({ folder: resolve(folder) }), describeModels),
    );
}

function describeModels(models: ModelState[]): string {
  return table(
    models.map(({ name, job, state, downloadBytes }) => [name, job, state, `${Math.ceil(downloadBytes / 1e6)} MB`]),
    '',
  );
}
