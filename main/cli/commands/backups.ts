import { userInfo } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { describeFailure } from '../../base/failure.ts';
import { localTime, table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addBackupCommands(program: Command, terminal: Terminal): void {
  const backups = program.command('backups').description('take, list and restore backups');

  backups.command('list').action(() =>
    terminal.show(
      (api) => api.backups.list.query(),
      ({ folder, error, items }) => {
        const rows = items.map(({ created_at, reason, size_bytes, path }) => [
          localTime(created_at),
          reason,
          `${Math.ceil(size_bytes / 1e6)} MB`,
          path,
        ]);
        return table(rows, `There are none in ${folder}.`) + (error ? `\nThe last one failed. ${error.hint}` : '');
      },
    ),
  );

  backups
    .command('take')
    .description('take one now, into the backup folder')
    .action(() =>
      terminal.show(
        (api) => api.backups.take.mutate(),
        ({ path }) => path,
      ),
    );

  backups
    .command('restore <folder>')
    .description('replace the data with a backup; what is replaced is backed up first')
    .action((folder: string) => restore(terminal, resolve(folder)));

  program
    .command('export <folder>')
    .description('write everything as plain files into a new or empty folder')
    .action((folder: string) =>
      terminal.show(
        (api) => api.custody.export.mutate({ folder: resolve(folder) }),
        (written) => `Wrote ${written.files} files to ${written.folder}.`,
      ),
    );
}

async function restore(terminal: Terminal, path: string): Promise<void> {
  const describe = ({ created_at }: { created_at: string }): string => `Restored to ${localTime(created_at)}.`;
  try {
    await terminal.show((api) => api.backups.restore.mutate({ path }), describe);
  } catch (error) {
    // No engine can open a damaged database, so there is none to ask.
    if (describeFailure(error).code !== 'database_damaged') throw error;
    const [{ lockDataFolder }, { restoreOverDamaged }] = await Promise.all([
      import('../../api/attach.ts'),
      import('../../custody/backup/restore.ts'),
    ]);
    const unlock = lockDataFolder(terminal.dataFolder);
    if (!unlock) throw error;
    const backup = await restoreOverDamaged(terminal.dataFolder, path, userInfo().username).finally(unlock);
    await terminal.show(async () => backup, describe);
  }
}
