import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Outputs } from '../../api/router.ts';
import { table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addPeopleCommands(program: Command, terminal: Terminal): void {
  const people = program.command('people').description('who may review and administer in the window');

  people.command('list').action(() => terminal.show((api) => api.people.list.query(), describePeople));

  people
    .command('add <name>')
    .description('add a person, or give one a new PIN; the PIN is asked for, or read from standard input')
    .option('--administrator', 'may also change settings, export and erase')
    .action(async (name: string, options: { administrator?: boolean }) => {
      const pin = await readPin();
      const role = options.administrator ? 'administrator' : undefined;
      await terminal.show(
        async (api) => {
          const known = await api.people.list.query();
          return known.some((person) => person.name === name)
            ? api.people.change.mutate({ name, pin, role })
            : api.people.add.mutate({ name, pin, role: role ?? 'reviewer' });
        },
        (person) => describePeople([person]),
      );
    });

  people
    .command('remove [name]')
    .option('--everyone', 'remove all people, so that the window asks for no PIN')
    .action((name: string | undefined, { everyone = false }, command: Command) => {
      if (everyone === (name !== undefined)) command.error('error: give a name or --everyone');
      return terminal.show(async (api) => {
        await (name === undefined ? api.people.removeEveryone.mutate() : api.people.remove.mutate({ name }));
        return api.people.list.query();
      }, describePeople);
    });
}

/** Never an argument, which a shell's history would keep. */
async function readPin(): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).trim();
  const { createInterface } = await import('node:readline/promises');
  // With no output, what is typed is not shown.
  const keyboard = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write('PIN (4 to 12 digits): ');
  try {
    return await keyboard.question('');
  } finally {
    keyboard.close();
    process.stderr.write('\n');
  }
}

function describePeople(people: Outputs['people']['list']): string {
  return table(
    people.map(({ name, role }) => [name, role]),
    'Nobody is set up, so the window asks for no PIN.',
  );
}
