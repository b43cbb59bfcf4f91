import { randomUUID } from 'node:crypto';
import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';
import type { Caller } from './caller.ts';

export interface Note {
  id: string;
  to_session_id: string;
  from_session_id: string;
  sender: string;
  text: string;
  created_at: Timestamp;
}

/** Notes from one session to another. They are shown and handed on; no program obeys them. */
export class Notes {
  readonly #db: Database;
  readonly #clock: Clock;

  constructor(db: Database, clock: Clock) {
    this.#db = db;
    this.#clock = clock;
  }

  send(from: Caller, to: string, text: string): Note {
    const addressed = { to_session_id: to, from_session_id: from.sessionId, sender: from.name };
    const note = { id: randomUUID(), ...addressed, text, created_at: timestamp(this.#clock()) };
    this.#db.insert('notes', note);
    return note;
  }

  receivedBy(sessionId: string): Note[] {
    return this.#db.all('SELECT * FROM notes WHERE to_session_id = ? ORDER BY rowid', sessionId);
  }
}
