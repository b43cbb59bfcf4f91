import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { DAY, HOUR, type Timestamp, timestamp } from '../../base/clock.ts';
import { describeFailure, errorCode, Failure } from '../../base/failure.ts';
import { requireFreeSpace } from '../../base/files.ts';
import { attemptAll } from '../attempt.ts';
import { Ledger, type LedgerEntry } from '../ledger.ts';
import type { Parts } from '../parts.ts';
import { changeState, stateOf } from '../state.ts';
import { AUDIO, type Backup, backupsIn, DATABASE, type Manifest, writeManifest } from './folder.ts';
import { Places } from './places.ts';
import { inThread } from './thread.ts';

const WHOLE_FOLDER = { recursive: true, force: true };

/** Takes backups, and keeps them free of what the store no longer holds. The caller runs one method at a time. */
export class Backups {
  readonly #parts: Parts;
  readonly #places: Places;
  readonly #ledger: Ledger;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#places = new Places(parts.dataFolder);
    this.#ledger = new Ledger(parts.dataFolder);
  }

  get folder(): string {
    return resolve(this.#parts.settings.values.backup_folder ?? this.#places.default);
  }

  /** Newest first. Another workstation's are listed too, so that a new one can take its place. */
  list(): Backup[] {
    return backupsIn([...new Set([this.folder, ...this.#places.all()])]);
  }

  get isDue(): boolean {
    const { db, settings, clock } = this.#parts;
    const age = Math.abs(clock().getTime() - Date.parse(stateOf(db).backup_at ?? timestamp(new Date(0))));
    // Chores are hourly, so a full day would slip by an hour each time.
    return settings.values.backup_daily && age > DAY - HOUR / 2;
  }

  async take(reason: Manifest['reason'], by: string): Promise<Backup> {
    const { db, audit } = this.#parts;
    try {
      const backup = await this.#write(this.folder, reason);
      changeState(db, { backup_at: backup.created_at, backup_error: null });
      audit.record(by, 'backup.taken', backup.path);
      return backup;
    } catch (error) {
      changeState(db, { backup_error: describeFailure(error) });
      throw error;
    }
  }

  /** In the data folder, so that it does not depend on a drive being there. */
  takeBeforeRestore(): Promise<Backup> {
    return this.#write(this.#places.default, 'before_restore');
  }

  /** Throws unless the entry is on disk. The backup folder's copy catches up with the next backup, if it must. */
  remember(entry: LedgerEntry): void {
    this.#ledger.add(entry);
    try {
      const copy = new Ledger(this.folder);
      if (copy.exists) copy.add(entry);
    } catch (error) {
      this.#parts.log.error('The backup folder could not be written to', error);
    }
  }

  /** Takes out of every backup within reach what has been erased or has expired, and removes any that a crash left. */
  align(): Promise<void> {
    const { revision } = stateOf(this.#parts.db);
    const behind = this.#ours().filter((backup) => backup.revision !== revision);
    return attemptAll([
      ...this.#places.all().map((place) => () => rm(join(place, this.#partialName), WHOLE_FOLDER)),
      ...behind.map((backup) => () => this.#align(backup, revision)),
    ]);
  }

  /** The latest backup stays, however old it is. */
  async prune(): Promise<void> {
    const { settings, clock } = this.#parts;
    const age = ({ created_at }: Backup): number => Math.abs(clock().getTime() - Date.parse(created_at));
    const [, ...older] = this.#ours().sort((a, b) => age(a) - age(b));
    for (const backup of older)
      if (age(backup) > settings.values.backup_retention_days * DAY) await this.#remove(backup);
  }

  /** Folders, such as on a drive that is unplugged, that have been given a backup since this time. */
  unreachableSince(time: Timestamp): string[] {
    const used = Object.entries(this.#places.lastUsed());
    return used.filter(([place, at]) => at >= time && !new Ledger(place).exists).map(([place]) => place);
  }

  get #partialName(): string {
    return `partial-${stateOf(this.#parts.db).id}`;
  }

  #ours(): Backup[] {
    const { id } = stateOf(this.#parts.db);
    return this.list().filter(({ store_id, path }) => store_id === id && existsSync(join(path, DATABASE)));
  }

  /** A damaged backup can be neither cleaned nor restored. */
  async #align(backup: Backup, revision: string): Promise<void> {
    try {
      await inThread('align', { copy: backup.path, dataFolder: this.#parts.dataFolder, expiries: true });
      await writeManifest({ ...backup, revision });
    } catch (error) {
      if (errorCode(error) !== 'database_damaged') throw error;
      await this.#remove(backup);
    }
  }

  async #write(place: string, reason: Manifest['reason']): Promise<Backup> {
    const { db, dataFolder, clock } = this.#parts;
    const { id: store_id, revision } = stateOf(db);
    const created_at = timestamp(clock());
    const partial = join(place, this.#partialName);
    const path = join(place, `shiftscribe-${created_at.replace(/:|\.\d+/g, '')}-${randomBytes(2).toString('hex')}`);
    await this.#prepare(place);
    // Twice its size, so that a backup is not what fills the disk.
    await requireFreeSpace(place, 2 * statSync(join(dataFolder, DATABASE)).size, 'A backup');
    await this.#places.noteUse(place, created_at);
    try {
      await rm(partial, WHOLE_FOLDER);
      const size_bytes = await inThread('copy', {
        from: dataFolder,
        to: partial,
        earlier: backupsIn([place])[0]?.path,
      });
      const manifest = { store_id, revision, created_at, reason, size_bytes };
      await writeManifest({ ...manifest, path: partial });
      await rename(partial, path);
      return { ...manifest, path };
    } finally {
      await rm(partial, WHOLE_FOLDER);
    }
  }

  /** Makes no parent folder: a missing one is a drive that is not there. */
  async #prepare(place: string): Promise<void> {
    try {
      if (!existsSync(place)) await mkdir(place, { mode: 0o700 });
      new Ledger(place).absorb(this.#ledger);
    } catch (error) {
      if (describeFailure(error).code === 'disk_full') throw error;
      throw new Failure(
        'backup_folder_unusable',
        `${place} cannot be written to (${errorCode(error)}). Connect its drive, or choose another backup folder.`,
      );
    }
  }

  /** The database goes last of the content, so that a removal that is cut short is met again. */
  async #remove({ path }: Backup): Promise<void> {
    await rm(join(path, AUDIO), WHOLE_FOLDER);
    await rm(join(path, DATABASE), WHOLE_FOLDER);
    await rm(path, WHOLE_FOLDER);
  }
}
