import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { ToolCall } from '../attention/request.ts';
import type { Requests } from '../attention/requests.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, DAY, type Timestamp, timestamp } from '../base/clock.ts';
import { describeFailure, Failure } from '../base/failure.ts';
import type { Log } from '../base/log.ts';
import { type CallToolResult, NOT_SENT, OUTCOME_UNKNOWN, resultFailure, resultText } from '../base/mcp-result.ts';
import type { Database } from '../db/database.ts';
import { splitToolName } from './caller.ts';
import type { Connection } from './connection.ts';
import type { Connections } from './connections.ts';
import type { Rules } from './rules.ts';

/**
 * - `waiting`: not sent; it goes out when its server answers.
 * - `stale`: not sent for 24 hours; it needs confirming again.
 * - `sending`: the intent is on disk, and the call is under way.
 * - `unknown`: sent, with no answer. Only a person can tell whether it arrived.
 * - `refused`: the server, or a rule, said no.
 */
export type DeliveryState = 'waiting' | 'stale' | 'sending' | 'unknown' | 'refused' | 'sent' | 'withdrawn';

export interface Delivery {
  id: string;
  request_id: string;
  state: DeliveryState;
  /** The tool's answer, or why there is none. */
  detail: string | null;
  confirmed_at: Timestamp;
  sent_at: Timestamp | null;
}

interface OutboxParts {
  db: Database;
  requests: Requests;
  connections: Connections;
  rules: Rules;
  audit: AuditTrail;
  clock: Clock;
  log: Log;
}

const NEEDS_A_PERSON: DeliveryState[] = ['stale', 'unknown', 'refused'];

/**
 * Sends approved actions, each at most once for each approval. Nothing else calls an action tool.
 * `changed` is emitted inside the change's transaction, so a listener that throws keeps a call from being made.
 */
export class Outbox extends EventEmitter<{ changed: [delivery: Delivery] }> {
  readonly #parts: OutboxParts;
  /** Each server's sends follow one another; a slow server holds up no other. */
  readonly #queues = new Map<string, Promise<void>>();
  #stopped = false;

  constructor(parts: OutboxParts) {
    super();
    this.#parts = parts;
    const detail = 'Shiftscribe stopped while this was being sent.';
    parts.db.run(`UPDATE deliveries SET state = 'unknown', detail = ? WHERE state = 'sending'`, detail);
  }

  /** Called inside the transaction that approves. */
  enqueue(requestId: string): void {
    const { db, clock } = this.#parts;
    db.insert('deliveries', {
      id: randomUUID(),
      request_id: requestId,
      state: 'waiting',
      confirmed_at: timestamp(clock()),
    });
    this.#schedule();
  }

  find(id: string): Delivery | undefined {
    return this.#parts.db.get('SELECT * FROM deliveries WHERE id = ?', id);
  }

  ofRequest(requestId: string): Delivery | undefined {
    return this.#parts.db.get('SELECT * FROM deliveries WHERE request_id = ?', requestId);
  }

  unfinished(): Delivery[] {
    const states = `'waiting', 'stale', 'sending', 'unknown', 'refused'`;
    return this.#parts.db.all(`SELECT * FROM deliveries WHERE state IN (${states}) ORDER BY rowid`);
  }

  /** Tries everything that is waiting, and resolves when that is done. */
  deliver(): Promise<void> {
    this.#schedule();
    return this.idle();
  }

  /** A person's word to send it (again). That is a new approval of the same call. */
  confirm(id: string, by: string): void {
    this.#decide(id, NEEDS_A_PERSON, by, {
      state: 'waiting',
      detail: null,
      confirmed_at: timestamp(this.#parts.clock()),
    });
    this.#schedule();
  }

  withdraw(id: string, by: string): void {
    this.#decide(id, ['waiting', ...NEEDS_A_PERSON], by, { state: 'withdrawn' });
  }

  /** A person has looked in the other system, and it is there. */
  markArrived(id: string, by: string): void {
    this.#decide(id, ['unknown'], by, { state: 'sent', detail: null });
  }

  get isBusy(): boolean {
    return this.#queues.size > 0;
  }

  async idle(): Promise<void> {
    await Promise.all(this.#queues.values());
  }

  /** Lets the call that is under way finish, since cutting it off would leave a person to find out what happened. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await this.idle();
  }

  /** Sending starts on a later turn of the event loop, so never inside the caller's transaction. */
  #schedule(): void {
    if (this.#stopped) return;
    for (const server of new Set(this.#waiting().map((delivery) => this.#serverOf(delivery)))) {
      const queue = (this.#queues.get(server) ?? Promise.resolve())
        .then(() => this.#deliverTo(server))
        .catch((error: unknown) => this.#parts.log.error('An action could not be saved', error))
        .finally(() => this.#queues.get(server) === queue && this.#queues.delete(server));
      this.#queues.set(server, queue);
    }
  }

  async #deliverTo(server: string): Promise<void> {
    const { connections, db, clock } = this.#parts;
    const waiting = (): Delivery[] => this.#waiting().filter((delivery) => this.#serverOf(delivery) === server);
    for (const { id, confirmed_at } of waiting()) {
      if (timestamp(confirmed_at, DAY) <= timestamp(clock())) this.#record(id, { state: 'stale' });
    }
    for (const { id } of waiting()) {
      if (this.#stopped) return;
      try {
        await connections.use(server, (connection) => this.#send(id, connection));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        for (const held of waiting())
          if (held.detail !== error.hint) db.update('deliveries', held.id, { detail: error.hint });
        return;
      }
    }
  }

  async #send(id: string, connection: Connection): Promise<void> {
    const delivery = this.find(id);
    if (delivery?.state !== 'waiting') return;
    const call = this.#callOf(delivery);
    if (this.#parts.rules.verdict(call).effect === 'deny') {
      return this.#record(id, { state: 'refused', detail: 'A tool access rule denies this call. Nothing was sent.' });
    }
    this.#record(id, { state: 'sending', detail: null, sent_at: timestamp(this.#parts.clock()) });
    const outcome = await connection
      .call(splitToolName(call.tool).tool, call.arguments)
      .then(outcomeIn, outcomeOfSilence);
    this.#record(id, outcome);
    // The rest of the queue would fare no better.
    if (outcome.state === 'waiting') throw new Failure(NOT_SENT, outcome.detail!);
  }

  #decide(id: string, from: DeliveryState[], by: string, changes: Partial<Delivery>): void {
    const state = this.find(id)?.state;
    if (!state || !from.includes(state))
      throw new Failure('already_decided', `That cannot be done: this action is ${state ?? 'gone'}.`);
    this.#record(id, changes, by);
  }

  #record(id: string, changes: Partial<Delivery>, by = 'shiftscribe'): void {
    const { db, audit } = this.#parts;
    db.transaction(() => {
      db.update('deliveries', id, changes);
      const delivery = this.find(id);
      audit.record(by, `action.${changes.state}`, delivery?.request_id ?? id);
      if (delivery) this.emit('changed', delivery);
    });
  }

  #waiting(): Delivery[] {
    return this.#parts.db.all(`SELECT * FROM deliveries WHERE state = 'waiting' ORDER BY rowid`);
  }

  #callOf({ request_id }: Delivery): ToolCall {
    const request = this.#parts.requests.get(request_id);
    if (request.type !== 'approval' || !request.body.call) throw new Error('A delivery has no approved call.');
    return request.body.call;
  }

  #serverOf(delivery: Delivery): string {
    return splitToolName(this.#callOf(delivery).tool).server;
  }
}

function outcomeIn(result: CallToolResult): Partial<Delivery> {
  const detail = resultText(result).slice(0, 2000);
  if (!result.isError) return { state: 'sent', detail };
  const { code, hint } = resultFailure(result);
  if (code === NOT_SENT) return { state: 'waiting', detail: hint, sent_at: null };
  return code === OUTCOME_UNKNOWN ? { state: 'unknown', detail: hint } : { state: 'refused', detail };
}

function outcomeOfSilence(error: unknown): Partial<Delivery> {
  const { code, hint: detail } = describeFailure(error);
  return code === 'server_unreachable' ? { state: 'waiting', detail, sent_at: null } : { state: 'unknown', detail };
}
