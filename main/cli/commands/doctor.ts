import type { Command } from 'commander';
import { table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addDoctorCommand(program: Command, terminal: Terminal): void {
  program
    .command('doctor')
    .description('check the models, microphone, servers, disk, database, backups and retention')
    .action(() =>
      terminal.withEngine(async ({ api }) => {
        const outcome = await api.doctor.examine.mutate();
        terminal.print(outcome, ({ checks }) =>
          table(
            checks.map(({ status, name, message }) => [status, name, message]),
            '',
          ),
        );
        if (!outcome.ok) process.exitCode = 1;
      }),
    );
}
