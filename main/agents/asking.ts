import type { Request, ToolCall } from '../attention/request.ts';
import type { Requests } from '../attention/requests.ts';
import { type Clock, DAY, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import { hashOfCall } from '../tools/gateway.ts';
import { linkTo } from './links.ts';

export interface AskingParts {
  db: Database;
  requests: Requests;
  clock: Clock;
}

/** Tells these from the hashes of calls that a rule holds back, which the gateway uses up. */
const ASKED = 'asked:';

/**
 * One agent's questions and approvals. Until it has been told the outcome, the same call leads to the same request, so a
 * client that timed out, restarted or has only tools can call again, and a person is still asked once.
 */
export class Asking {
  readonly #parts: AskingParts;
  readonly #sessionId: string;

  constructor(parts: AskingParts, sessionId: string) {
    this.#parts = parts;
    this.#sessionId = sessionId;
  }

  /** Returns the request's id. */
  once(call: ToolCall, ask: () => Request): string {
    const { db, requests } = this.#parts;
    const call_hash = ASKED + hashOfCall(call);
    const { id } = requests.forCall(this.#sessionId, call_hash) ?? ask();
    db.update('requests', id, { call_hash });
    return id;
  }

  /** A yes that nobody came for must not answer the same call weeks later. */
  forgetStale(): void {
    const { db, clock } = this.#parts;
    const sql = `UPDATE requests SET call_hash = NULL WHERE session_id = ? AND call_hash > '' AND answered_at < ?`;
    db.run(sql, this.#sessionId, timestamp(clock(), -DAY));
  }

  /** Where the request stands. Once that is a decision, the agent counts as told. */
  tell(id: string): Pick<Request, 'status'> & Record<string, unknown> {
    const { db, requests } = this.#parts;
    requests.expireDue();
    const request = requests.find(id);
    if (request?.session_id !== this.#sessionId) throw new Failure('request_not_found', 'You made no such request.');
    const { status, answered_by, answered_at, expires_at } = request;
    if (status !== 'pending') {
      db.run('UPDATE requests SET call_hash = NULL WHERE id = ? AND call_hash LIKE ?', id, `${ASKED}%`);
    }
    const items = requests.items(id).map((item) => ({ id: item.id, decision: item.decision }));
    const answer = request.type === 'question' && { answer: request.answer, items };
    return { request_id: id, status, ...answer, answered_by, answered_at, expires_at, uri: linkTo('requests', id) };
  }
}
