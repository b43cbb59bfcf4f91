import type Sqlite from 'better-sqlite3';
import { Failure } from '../base/failure.ts';
import { core } from './migrations/001-core.ts';
import { agents } from './migrations/002-agents.ts';
import { custody } from './migrations/003-custody.ts';
import { items } from './migrations/004-items.ts';
import { people } from './migrations/005-people.ts';
import { watchedFolders } from './migrations/006-watched-folders.ts';
import { drafts } from './migrations/007-drafts.ts';

/** A database's `user_version` counts how many of these it has had. A released one is never edited: add the next. */
export const MIGRATIONS: string[] = [core, agents, custody, items, people, watchedFolders, drafts];

export function migrate(sqlite: Sqlite.Database, migrations = MIGRATIONS): void {
  const version = Number(sqlite.pragma('user_version', { simple: true }));
  if (version > migrations.length) {
    throw new Failure(
      'database_too_new',
      'This data folder was written by a newer Shiftscribe and was left unchanged. Install the newer version to open it.',
    );
  }
  if (version === migrations.length) return;
  sqlite.transaction(() => {
    for (const sql of migrations.slice(version)) sqlite.exec(sql);
    sqlite.pragma(`user_version = ${migrations.length}`);
  })();
}
