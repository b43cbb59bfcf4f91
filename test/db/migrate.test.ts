import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Database } from '../../main/db/database.ts';
import { migrate, MIGRATIONS } from '../../main/db/migrate.ts';
import { scratchFolder } from '../support/site.ts';

const versionOf = (sqlite: Sqlite.Database) => sqlite.pragma('user_version', { simple: true });

test.each(MIGRATIONS.map((_, index) => index + 1))('migration %i applies on the version before', (version) => {
  const sqlite = new Sqlite(':memory:');
  migrate(sqlite, MIGRATIONS.slice(0, Math.max(version - 1, 1)));
  sqlite.exec(`
    INSERT INTO artifacts VALUES (1, 'a', 's', 'f', 'transcript', 'a.txt', 'text/plain', 2, 'h', '{}', NULL, 'available', 0, NULL, 't');
    INSERT INTO findings VALUES ('f', 'a', 'nord', 'action', 'safety', 'Guard', 'q', 'q', '[1]', 0, '', 'p', NULL, 't');
    INSERT INTO notes (id, to_session_id, from_session_id, sender, text, created_at) VALUES ('n', 'a', 'b', 'c', 'd', 't')`);

  migrate(sqlite, MIGRATIONS.slice(0, version));
  expect(versionOf(sqlite)).toBe(version);
  expect(sqlite.prepare('SELECT name, title, text FROM artifacts, findings, notes').all()).toEqual([
    { name: 'a.txt', title: 'Guard', text: 'd' },
  ]);
  expect(sqlite.pragma('foreign_key_check')).toEqual([]);
  expect(sqlite.pragma('integrity_check', { simple: true })).toBe('ok');
});

test('a migration that fails leaves the version before', () => {
  const sqlite = new Sqlite(':memory:');
  migrate(sqlite);
  expect(() => migrate(sqlite, [...MIGRATIONS, 'DROP TABLE notes; NOT SQL'])).toThrow('syntax error');
  expect([versionOf(sqlite), sqlite.prepare('SELECT * FROM notes').all()]).toEqual([MIGRATIONS.length, []]);
});

test('a newer database is refused, and left as it is', () => {
  const file = join(scratchFolder(), 'newer.db');
  const newer = new Database(file);
  migrate(newer.sqlite, [...MIGRATIONS, 'CREATE TABLE future (id)']);
  newer.close();
  const before = readFileSync(file);
  expect(() => new Database(file)).toThrow('database_too_new');
  expect(readFileSync(file).equals(before)).toBe(true);
});
