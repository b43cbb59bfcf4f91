import { randomUUID } from 'node:crypto';
import type { Timestamp } from '../base/clock.ts';
import type { FailureData } from '../base/failure.ts';
import type { Database } from '../db/database.ts';

export interface CustodyState {
  /** Tells this store's backups from another's in the same folder. */
  id: string;
  /** Changes whenever content is erased or expires. A backup with another revision may still hold that content. */
  revision: string;
  clock_seen_at: Timestamp | null;
  clock_doubted_since: Timestamp | null;
  backup_at: Timestamp | null;
  /** Why the last backup failed. */
  backup_error: FailureData | null;
}

export function stateOf(db: Database): CustodyState {
  return db.get<CustodyState>('SELECT * FROM custody')!;
}

export function changeState(db: Database, changes: Partial<CustodyState>): void {
  db.update('custody', stateOf(db).id, changes);
}

export function noteRemoval(db: Database): void {
  changeState(db, { revision: randomUUID() });
}
