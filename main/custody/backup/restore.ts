// A restore is staged beside the store, swapped in before the next engine opens, and reconciled before that does any
// work. Each stage can be repeated, so a crash leaves either the old store or the whole restore.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorCode, Failure } from '../../base/failure.ts';
import { writeAtomically } from '../../base/files.ts';
import { Ledger } from '../ledger.ts';
import { AUDIO, type Backup, DAMAGED, DATABASE, foldersIn, readBackup } from './folder.ts';
import { Places } from './places.ts';
import { inThread } from './thread.ts';

export interface Restore {
  backup: Backup;
  by: string;
  /** The backup is this data folder's own, so its ledger has everything that was sent since. */
  has_ledger: boolean;
  /** The store that it replaces could not be backed up, and is set aside as it is. */
  replaces_damaged: boolean;
}

const STAGING = 'restoring';
const READY = 'ready.json';

/** Copies a backup into the data folder, and takes out what has been erased since. Nothing is replaced yet. */
export async function stageRestore(dataFolder: string, path: string): Promise<Backup> {
  const backup = readBackup(path);
  if (!backup || !existsSync(join(path, DATABASE))) {
    throw new Failure('backup_not_found', `${path} is not a backup. Name a folder that holds backup.json.`);
  }
  const staging = join(dataFolder, STAGING);
  discardRestore(dataFolder);
  try {
    new Ledger(dataFolder).absorb(new Ledger(dirname(path)));
    await inThread('stage', { backup: path, staging, dataFolder });
    return backup;
  } catch (error) {
    discardRestore(dataFolder);
    if (errorCode(error) !== 'database_damaged') throw error;
    throw new Failure('backup_damaged', `${path} is damaged, and nothing was changed. Restore another backup.`);
  }
}

/** From here on, the next engine to open has the staged store. */
export function commitRestore(dataFolder: string, restore: Restore): Promise<void> {
  return writeAtomically(join(dataFolder, STAGING, READY), JSON.stringify(restore));
}

/** For a store that no engine can open. The caller holds the data folder's lock. */
export async function restoreOverDamaged(dataFolder: string, path: string, by: string): Promise<Backup> {
  const has_ledger = Object.keys(new Places(dataFolder).lastUsed()).length > 0;
  const backup = await stageRestore(dataFolder, path);
  await commitRestore(dataFolder, { backup, by, has_ledger, replaces_damaged: true });
  return backup;
}

/** Call it with the data folder's lock held and its database closed. Returns the restore that is to be reconciled. */
export async function swapInRestore(dataFolder: string): Promise<Restore | undefined> {
  const staging = join(dataFolder, STAGING);
  if (!existsSync(join(staging, READY))) {
    discardRestore(dataFolder);
    return undefined;
  }
  const restore = JSON.parse(await readFile(join(staging, READY), 'utf8')) as Restore;
  if (!existsSync(join(staging, DATABASE))) return restore;

  mkdirSync(join(dataFolder, AUDIO), { recursive: true, mode: 0o700 });
  for (const file of foldersIn(join(staging, AUDIO))) renameSync(file, join(dataFolder, AUDIO, basename(file)));
  if (restore.replaces_damaged) mkdirSync(join(dataFolder, DAMAGED), { recursive: true });
  for (const name of [`${DATABASE}-shm`, `${DATABASE}-wal`, DATABASE]) {
    const file = join(dataFolder, name);
    if (restore.replaces_damaged && existsSync(file)) renameSync(file, join(dataFolder, DAMAGED, name));
    else rmSync(file, { force: true });
  }
  renameSync(join(staging, DATABASE), join(dataFolder, DATABASE));
  return restore;
}

export function discardRestore(dataFolder: string): void {
  rmSync(join(dataFolder, STAGING), { recursive: true, force: true });
}
