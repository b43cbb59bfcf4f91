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

const SELECT = 'SELECT id, to_session_id, from_session_id, sender, text, created_at FROM notes';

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

  /** Oldest first. With `latest`, only that many. */
  receivedBy(sessionId: string, latest = -1): Note[] {
    return this.#db
      .all<Note>(`${SELECT} WHERE to_session_id = ? ORDER BY rowid DESC LIMIT ?`, sessionId, latest)
      .reverse();
  }

  /** Hands each note over once, oldest first. */
  deliver(sessionId: string, limit: number): Note[] {
    const sql = `${SELECT} WHERE to_session_id = ? AND NOT delivered ORDER BY rowid LIMIT ?`;
    const notes = this.#db.all<Note>(sql, sessionId, limit);
    for (const { id } of notes) this.#db.update('notes', id, { delivered: true });
    return notes;
  }
}
