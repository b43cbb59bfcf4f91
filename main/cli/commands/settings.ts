import type { Command } from 'commander';
import type { Outputs } from '../../api/router.ts';
import { table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addSettingsCommands(program: Command, terminal: Terminal): void {
  const settings = program.command('settings').description("read and change the site's settings");

  settings.command('list').action(() => terminal.show((api) => api.settings.get.query(), describeSettings));

  settings
    .command('set <name> <value>')
    .description('the value is JSON or a word, such as `store_audio true` or `speech_model whisper-base`')
    .action((name: string, value: string) =>
      terminal.show((api) => api.settings.change.mutate({ [name]: jsonOrWord(value) }), describeSettings),
    );
}

function jsonOrWord(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function describeSettings(values: Outputs['settings']['get']): string {
  return table(
    Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]),
    '',
  );
}
