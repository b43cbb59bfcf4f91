// Work on whole database files. It takes seconds and SQLite is synchronous, so it runs in a thread: see `inThread`.
import { constants, copyFileSync, existsSync, linkSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { ArtifactRow } from '../../artifacts/artifact.ts';
import { DATABASE_DAMAGED, describeFailure, errorCode, Failure } from '../../base/failure.ts';
import { ensurePrivateFile } from '../../base/files.ts';
import { Database } from '../../db/database.ts';
import { Ledger } from '../ledger.ts';
import { compact, erase, expire } from '../removal.ts';
import { AUDIO, DATABASE, foldersIn } from './folder.ts';

export const jobs = {
  /** Copies a store as it was at one moment, while it is written to. Audio is shared with an `earlier` copy. */
  copy({ from, to, earlier }: { from: string; to: string; earlier?: string }): number {
    mkdirSync(join(to, AUDIO), { recursive: true, mode: 0o700 });
    ensurePrivateFile(join(to, DATABASE));
    reading(from, (source) => source.prepare('VACUUM INTO ?').run(join(to, DATABASE)));
    let size = statSync(join(to, DATABASE)).size;
    for (const hash of opening(to, storedAudio)) {
      const [source, target] = [join(from, AUDIO, hash), join(to, AUDIO, hash)];
      if (!(earlier && link(join(earlier, AUDIO, hash), target))) copyIfThere(source, target);
      size += statSync(target, { throwIfNoEntry: false })?.size ?? 0;
    }
    return size;
  },

  /** Takes out of a copy what has since been erased in the store or, with `expiries`, has expired there. */
  align({ copy, dataFolder, expiries }: { copy: string; dataFolder: string; expiries: boolean }): void {
    opening(copy, (db) => {
      const done = new Set(db.values<string>('SELECT id FROM erasures WHERE remains IS NULL'));
      const erasures = new Ledger(dataFolder).entries('erasure').filter(({ receipt }) => !done.has(receipt.id));
      for (const { target } of erasures) erase(db, target);
      if (expiries) expire(db, expiredIn(dataFolder, db));
      const kept = storedAudio(db);
      for (const file of foldersIn(join(copy, AUDIO))) if (!kept.has(basename(file))) rmSync(file);
      if (erasures.length) compact(db);
      for (const { receipt } of erasures) db.insert('erasures', { id: receipt.id, receipt }, 'REPLACE');
    });
  },

  stage({ backup, staging, dataFolder }: { backup: string; staging: string; dataFolder: string }): void {
    jobs.check({ folder: backup });
    jobs.copy({ from: backup, to: staging, earlier: dataFolder });
    jobs.align({ copy: staging, dataFolder, expiries: false });
    opening(staging, (db) => carryOver(dataFolder, db));
  },

  check({ folder }: { folder: string }): void {
    if (reading(folder, (sqlite) => sqlite.pragma('quick_check(1)', { simple: true })) === 'ok') return;
    throw new Failure(DATABASE_DAMAGED.code, DATABASE_DAMAGED.hint);
  },
};

function reading<T>(folder: string, work: (sqlite: Sqlite.Database) => T): T {
  const sqlite = new Sqlite(join(folder, DATABASE), { readonly: true });
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

function opening<T>(folder: string, work: (db: Database) => T): T {
  const db = new Database(join(folder, DATABASE));
  try {
    const result = work(db);
    // At rest a copy is one file, which can be read from a medium that cannot be written to.
    db.sqlite.pragma('main.journal_mode = DELETE');
    return result;
  } finally {
    db.close();
  }
}

/**
 * A restore must not rewrite the audit trail, or let back in a person or an agent whose access has ended. So these
 * tables stay as the store has them, if it is the same store and can still be read.
 */
function carryOver(dataFolder: string, copy: Database): void {
  if (!existsSync(join(dataFolder, DATABASE))) return;
  try {
    copy.sqlite.prepare('ATTACH ? AS store').run(join(dataFolder, DATABASE));
    if (copy.value('SELECT 1 FROM main.custody JOIN store.custody USING (id)')) {
      copy.transaction(() => {
        for (const table of ['audit', 'people', 'agents'])
          copy.sqlite.exec(`DELETE FROM main.${table}; INSERT INTO main.${table} SELECT * FROM store.${table}`);
      });
    }
  } catch (error) {
    if (describeFailure(error).code === 'disk_full') throw error;
  }
}

function storedAudio(db: Database): Set<string> {
  return new Set(db.values<string>(`SELECT sha256 FROM artifacts WHERE kind = 'audio' AND availability = 'available'`));
}

function expiredIn(dataFolder: string, copy: Database): ArtifactRow[] {
  const sql = `SELECT json_group_array(id) FROM artifacts WHERE availability = 'expired'`;
  const expired = reading(dataFolder, (store) => store.prepare(sql).pluck().get() as string);
  return copy.all(
    `SELECT * FROM artifacts WHERE id IN (SELECT value FROM json_each(?)) AND availability = 'available'`,
    expired,
  );
}

/** False where there is no such file, or the file system has no hard links. */
function link(existing: string, target: string): boolean {
  try {
    linkSync(existing, target);
    return true;
  } catch {
    return false;
  }
}

/** Audio can be erased between the snapshot and its turn. */
function copyIfThere(source: string, target: string): void {
  try {
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || existsSync(source)) throw error;
  }
}
