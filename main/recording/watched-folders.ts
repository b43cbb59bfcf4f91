import { readdir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { type Clock, DAY, timestamp } from '../base/clock.ts';
import { errorCode } from '../base/failure.ts';
import { sha256OfFile } from '../base/files.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';
import type { Site } from '../settings/schema.ts';
import type { Settings } from '../settings/settings.ts';
import type { Transcriptions } from './transcriptions.ts';

interface WatchParts {
  db: Database;
  settings: Settings;
  transcriptions: Transcriptions;
  clock: Clock;
}

interface Found {
  path: string;
  modified: Date;
  /** Changes while the file is being copied. */
  state: string;
}

/** Dictaphone formats that cannot be read are here too, so that they fail in view instead of being passed over. */
const RECORDING = /\.(wav|mp3|m4a|aac|og[ga]|opus|flac|wma|amr|aiff?|caf|ac3|mp4|m4v|mov|3gp|webm|mkv|avi|dss|ds2)$/i;
const HIDDEN = /(^|[\\/])[.~$]/;

/** A file must have stayed as it is for this long before it counts as copied. */
export const SETTLING_TIME = 30_000;

/** When a folder is first watched, what is older than this is its archive, and is left alone. */
const FIRST_REACH = 7 * DAY;

/** Transcribes recordings that appear in each site's folder. It polls, since network shares send no events. It only reads. */
export class WatchedFolders {
  /** By site: why its folder could not be read last time. */
  readonly problems = new Map<string, string>();
  readonly #parts: WatchParts;
  #firstSeen = new Map<string, number>();
  #scanning: Promise<void> | undefined;

  constructor(parts: WatchParts) {
    this.#parts = parts;
  }

  scan(): Promise<void> {
    return (this.#scanning ??= this.#scanAll().finally(() => (this.#scanning = undefined)));
  }

  async idle(): Promise<void> {
    await this.#scanning;
  }

  async #scanAll(): Promise<void> {
    const waiting = new Map<string, number>();
    for (const site of this.#parts.settings.values.sites) {
      try {
        if (site.watch_folder) await this.#scanSite(site, site.watch_folder, waiting);
        this.problems.delete(site.name);
      } catch (error) {
        this.problems.set(
          site.name,
          `${site.watch_folder} cannot be read (${errorCode(error)}). Check that it is connected.`,
        );
      }
    }
    this.#firstSeen = waiting;
  }

  async #scanSite(site: Site, folder: string, waiting: Map<string, number>): Promise<void> {
    const { db, clock } = this.#parts;
    const now = clock().getTime();
    const files = await recordingsIn(folder);
    db.transaction(() => {
      if (!this.#remember(`folder ${folder}`)) return;
      for (const { modified, state } of files) if (modified.getTime() < now - FIRST_REACH) this.#remember(state);
    });
    for (const file of files.filter(({ state }) => !this.#knows(state))) {
      const since = Math.min(this.#firstSeen.get(file.state) ?? now, now);
      waiting.set(file.state, since);
      if (now - since >= SETTLING_TIME) await this.#take(site, file);
    }
  }

  async #take({ name, consent_basis }: Site, { path, modified, state }: Found): Promise<void> {
    const { db, transcriptions } = this.#parts;
    // Windows keeps a file locked until it has been copied, so the next scan tries again. One that cannot be read for
    // another reason gets its run, which fails in view, and holds up no other file.
    const content = await sha256OfFile(path).catch((error: unknown) =>
      ['EBUSY', 'ENOENT'].includes(errorCode(error) ?? '') ? undefined : state,
    );
    if (!content) return;
    db.transaction(() => {
      this.#remember(state);
      const fact = `content ${name} ${content}`;
      if (!this.#remember(fact)) return;
      const payload = { site: name, consent_basis, recorded_at: timestamp(modified) };
      const run = transcriptions.start({ type: 'folder', file: path, payload }, 'watched folder');
      db.update('watched', sha256(fact), { run_id: run.id });
    });
  }

  #knows(fact: string): boolean {
    return this.#parts.db.value('SELECT 1 FROM watched WHERE id = ?', sha256(fact)) !== undefined;
  }

  /** False if it was known already. Only hashes are kept, since a file's name can tell who spoke. */
  #remember(fact: string): boolean {
    return this.#parts.db.run('INSERT OR IGNORE INTO watched (id) VALUES (?)', sha256(fact)).changes > 0;
  }
}

async function recordingsIn(folder: string): Promise<Found[]> {
  const found: Found[] = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile() || !RECORDING.test(entry.name) || HIDDEN.test(relative(folder, path))) continue;
    const { size, mtime } = (await stat(path).catch(() => undefined)) ?? {};
    if (size && mtime) found.push({ path, modified: mtime, state: `file ${path} ${size} ${mtime.getTime()}` });
  }
  return found;
}
