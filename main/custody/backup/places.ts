import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Timestamp } from '../../base/clock.ts';
import { writeAtomically } from '../../base/files.ts';
import { BACKUPS } from './folder.ts';

/**
 * Every folder that this workstation has written backups to, and when it last did. Erasure must reach those that are no
 * longer in use, and the list must outlive the database, so it is a file.
 */
export class Places {
  readonly default: string;
  readonly #file: string;

  constructor(dataFolder: string) {
    this.default = join(dataFolder, BACKUPS);
    this.#file = join(dataFolder, 'backup-folders.json');
  }

  lastUsed(): Record<string, Timestamp> {
    return existsSync(this.#file) ? JSON.parse(readFileSync(this.#file, 'utf8')) : {};
  }

  all(): string[] {
    return [...new Set([this.default, ...Object.keys(this.lastUsed())])];
  }

  noteUse(place: string, at: Timestamp): Promise<void> {
    return writeAtomically(this.#file, JSON.stringify({ ...this.lastUsed(), [place]: at }));
  }
}
