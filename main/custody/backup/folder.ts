import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../base/files.ts';

// A backup is laid out like a data folder, with a manifest beside the database and the audio.
export const DATABASE = 'shiftscribe.db';
export const AUDIO = 'audio';
const MANIFEST = 'backup.json';

/** In the data folder: the default place for backups, and where a restore puts a database that could not be backed up. */
export const BACKUPS = 'backups';
export const DAMAGED = 'damaged';

const manifestSchema = z.object({
  store_id: z.string(),
  revision: z.string(),
  created_at: z.iso.datetime(),
  reason: z.enum(['daily', 'requested', 'before_restore']),
  size_bytes: z.number(),
});

export type Manifest = z.output<typeof manifestSchema>;
export type Backup = Manifest & { path: string };

/** Undefined for a folder that is not a backup. */
export function readBackup(path: string): Backup | undefined {
  try {
    return { ...manifestSchema.parse(JSON.parse(readFileSync(join(path, MANIFEST), 'utf8'))), path };
  } catch {
    return undefined;
  }
}

export function writeManifest({ path, ...manifest }: Backup): Promise<void> {
  return writeAtomically(join(path, MANIFEST), JSON.stringify(manifest, null, 2));
}

export function foldersIn(place: string): string[] {
  return existsSync(place) ? readdirSync(place).map((name) => join(place, name)) : [];
}

/** Newest first. */
export function backupsIn(places: string[]): Backup[] {
  const backups = places.flatMap(foldersIn).flatMap((path) => readBackup(path) ?? []);
  return backups.sort((a, b) => b.created_at.localeCompare(a.created_at) || b.path.localeCompare(a.path));
}
