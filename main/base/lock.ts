import Database from 'better-sqlite3';
import { errorCode } from './failure.ts';

/**
 * Takes a lock between processes and returns its release, or undefined while another holder has it.
 * Node has no file locks, and SQLite's are the operating system's: a holder that dies leaves none behind.
 */
export function tryLock(file: string): (() => void) | undefined {
  const database = new Database(file, { timeout: 0 });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void database.close();
  } catch (error) {
    database.close();
    if (errorCode(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
