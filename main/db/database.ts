import { EventEmitter } from 'node:events';
import Sqlite from 'better-sqlite3';
import { ensurePrivateFile } from '../base/files.ts';
import { migrate } from './migrate.ts';

type Parameter = string | number | bigint | Uint8Array | null;
type Row = Record<string, unknown>;

/** Columns declared with one of these types hold that type in TypeScript too, so records need no mapping code. */
const CODECS: Record<string, { decode(stored: never): unknown; encode(value: unknown): Parameter }> = {
  'JSON TEXT': { decode: JSON.parse, encode: JSON.stringify },
  BOOLEAN: { decode: Boolean, encode: Number },
};

interface Prepared {
  statement: Sqlite.Statement<Parameter[], Row>;
  /** The columns of its rows that have a codec. */
  coded: { name: string; codec: (typeof CODECS)[string] }[];
  decode: (row: Row) => Row;
}

/** The data folder's one connection. It emits `commit` after every transaction that wrote something. */
export class Database extends EventEmitter<{ commit: [] }> {
  readonly sqlite: Sqlite.Database;
  readonly #prepared = new Map<string, Prepared>();
  #wrote = false;

  constructor(file: string) {
    super();
    this.setMaxListeners(0);
    // The folder may be one that others can open. SQLite gives its journal the same mode.
    ensurePrivateFile(file);
    this.sqlite = new Sqlite(file);
    try {
      for (const pragma of ['journal_mode = WAL', 'synchronous = FULL', 'foreign_keys = ON', 'secure_delete = ON']) {
        this.sqlite.pragma(pragma);
      }
      migrate(this.sqlite);
    } catch (error) {
      this.sqlite.close();
      throw error;
    }
  }

  get<T>(sql: string, ...parameters: Parameter[]): T | undefined {
    const { statement, decode } = this.#prepare(sql);
    const row = statement.get(...parameters);
    return row && (decode(row) as T);
  }

  all<T>(sql: string, ...parameters: Parameter[]): T[] {
    const { statement, decode } = this.#prepare(sql);
    return statement.all(...parameters).map(decode) as T[];
  }

  /** The first column of the first row. */
  value<T>(sql: string, ...parameters: Parameter[]): T | undefined {
    return Object.values(this.get<Row>(sql, ...parameters) ?? {})[0] as T | undefined;
  }

  /** The first column of every row. */
  values<T>(sql: string, ...parameters: Parameter[]): T[] {
    return this.all<Row>(sql, ...parameters).map((row) => Object.values(row)[0] as T);
  }

  run(sql: string, ...parameters: Parameter[]): Sqlite.RunResult {
    if (!this.sqlite.inTransaction) return this.transaction(() => this.run(sql, ...parameters));
    const result = this.#prepare(sql).statement.run(...parameters);
    this.#wrote ||= result.changes > 0;
    return result;
  }

  /** Table and column names come from our code, never from input. Returns the new rowid. */
  insert(table: string, record: object, onConflict: 'ABORT' | 'REPLACE' = 'ABORT'): number {
    const { columns, parameters } = this.#encode(table, record);
    const sql = `INSERT OR ${onConflict} INTO ${table} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    return Number(this.run(sql, ...parameters).lastInsertRowid);
  }

  update(table: string, id: string, changes: object): void {
    const { columns, parameters } = this.#encode(table, changes);
    this.run(`UPDATE ${table} SET ${columns.map((column) => `${column} = ?`).join()} WHERE id = ?`, ...parameters, id);
  }

  /** Transactions nest. `work` must not be async: what it wrote after an `await` would be outside. */
  transaction<T>(work: () => T): T {
    const result = this.sqlite.transaction(work)();
    if (this.#wrote && !this.sqlite.inTransaction) {
      this.#wrote = false;
      this.emit('commit');
    }
    return result;
  }

  close(): void {
    this.sqlite.close();
  }

  #prepare(sql: string): Prepared {
    const known = this.#prepared.get(sql);
    if (known) return known;
    const statement = this.sqlite.prepare<Parameter[], Row>(sql);
    const coded = (statement.reader ? statement.columns() : []).flatMap(({ name, type }) => {
      const codec = CODECS[type ?? ''];
      return codec ? [{ name, codec }] : [];
    });
    const decode = (row: Row): Row => {
      for (const { name, codec } of coded) if (row[name] !== null) row[name] = codec.decode(row[name] as never);
      return row;
    };
    this.#prepared.set(sql, { statement, coded, decode });
    return { statement, coded, decode };
  }

  #encode(table: string, record: object): { columns: string[]; parameters: Parameter[] } {
    const { coded } = this.#prepare(`SELECT * FROM ${table}`);
    const entries = Object.entries(record).filter(([, value]) => value !== undefined);
    return {
      columns: entries.map(([column]) => `"${column}"`),
      parameters: entries.map(([column, value]) => {
        const codec = coded.find(({ name }) => name === column)?.codec;
        return codec && value !== null ? codec.encode(value) : (value as Parameter);
      }),
    };
  }
}
