import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, DAY, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import type { Approval, ApprovalBody, Asker, Item, NewItem, QuestionBody, Request } from './request.ts';

export interface Reply {
  text?: string;
  accept?: string[];
  dismiss?: string[];
}

/** Listeners run inside the decision's transaction, so what they write commits with it or not at all. */
interface Events {
  settled: [request: Request];
  itemDecided: [item: Item];
}

/** Questions and approvals. The first decision wins, and is saved at once. A timeout of null never expires. */
export class Requests extends EventEmitter<Events> {
  readonly #db: Database;
  readonly #audit: AuditTrail;
  readonly #clock: Clock;

  constructor(db: Database, audit: AuditTrail, clock: Clock) {
    super();
    this.#db = db;
    this.#audit = audit;
    this.#clock = clock;
  }

  ask(asker: Asker, body: QuestionBody, items: NewItem[], timeoutSeconds: number | null): Request {
    return this.#db.transaction(() =>
      this.addItems(this.#create(asker, { type: 'question', body }, timeoutSeconds), items),
    );
  }

  addItems(question: Request, items: NewItem[]): Request {
    for (const item of items) this.#db.insert('request_items', { ...item, request_id: question.id });
    return question;
  }

  /** Not one whose time is up, though that has not been noticed yet. */
  pendingQuestion(sessionId: string, question: string): Request | undefined {
    const sql = `SELECT * FROM requests
      WHERE session_id = ? AND type = 'question' AND status = 'pending' AND expires_at > ? AND body ->> 'question' = ?`;
    return this.#db.get(sql, sessionId, timestamp(this.#clock()), question);
  }

  /** `callHash` identifies a call that the gateway holds back until it is approved. */
  requestApproval(asker: Asker, body: ApprovalBody, timeoutSeconds: number | null, callHash?: string): Request {
    return this.#create(asker, { type: 'approval', body, call_hash: callHash }, timeoutSeconds);
  }

  find(id: string): Request | undefined {
    return this.#db.get('SELECT * FROM requests WHERE id = ?', id);
  }

  get(id: string): Request {
    const request = this.find(id);
    if (!request)
      throw new Failure('request_not_found', 'There is no such question or approval. List Attention for the ids.');
    return request;
  }

  items(id: string): Item[] {
    return this.#db.all('SELECT * FROM request_items WHERE request_id = ? ORDER BY rowid', id);
  }

  item(requestId: string, id: string): Item | undefined {
    return this.#db.get('SELECT * FROM request_items WHERE request_id = ? AND id = ?', requestId, id);
  }

  ofSession(sessionId: string): Request[] {
    return this.#db.all('SELECT * FROM requests WHERE session_id = ? ORDER BY rowid', sessionId);
  }

  forCall(sessionId: string, callHash: string): Approval | undefined {
    return this.#db.get('SELECT * FROM requests WHERE session_id = ? AND call_hash = ?', sessionId, callHash);
  }

  /** Makes the same call ask again. */
  forgetCall(id: string): void {
    this.#db.update('requests', id, { call_hash: null });
  }

  inAttention(): Request[] {
    this.expireDue();
    return this.#db.all('SELECT * FROM requests INDEXED BY requests_in_attention WHERE in_attention ORDER BY rowid');
  }

  /** Rows that are not named stay open, and the question with them. */
  answer(id: string, { text, accept = [], dismiss = [] }: Reply, by: string): void {
    const request = this.#pending(id);
    if (request.type !== 'question') throw new Failure('invalid_request', 'This is an approval. Approve or deny it.');
    const hasItems = this.#db.value('SELECT 1 FROM request_items WHERE request_id = ?', id) !== undefined;
    if (text !== undefined) checkText(request.body, text);
    else if (!accept.length && !dismiss.length) {
      throw new Failure('invalid_request', hasItems ? 'Name rows to accept or dismiss.' : 'Give the answer as text.');
    }
    this.#db.transaction(() => {
      for (const item of new Set(accept)) this.#decideItem(id, item, 'accepted', by);
      for (const item of new Set(dismiss)) this.#decideItem(id, item, 'dismissed', by);
      if (text !== undefined) this.#db.update('requests', id, { answer: text });
      const open = this.#db.value('SELECT 1 FROM request_items WHERE request_id = ? AND decision IS NULL', id);
      if (!open) this.#settle(id, 'answered', by);
    });
  }

  /** With `editedArguments`, the approval binds to those, and they are what is sent. */
  approve(id: string, by: string, editedArguments?: Record<string, unknown>): void {
    const request = this.#pending(id);
    if (request.type !== 'approval') throw new Failure('invalid_request', 'This is a question. Answer it.');
    this.#db.transaction(() => {
      const { call } = request.body;
      if (call && editedArguments) {
        this.#db.update('requests', id, { body: { ...request.body, call: { ...call, arguments: editedArguments } } });
        this.#audit.record(by, 'request.edited', id);
      }
      this.#settle(id, 'approved', by);
    });
  }

  /** Denies an approval, or turns a question down with all of its open rows. */
  decline(id: string, by: string): void {
    this.#pending(id);
    this.#db.transaction(() => {
      for (const item of this.items(id)) if (!item.decision) this.#decideItem(id, item.id, 'dismissed', by);
      this.#settle(id, 'declined', by);
    });
  }

  cancelAll(sessionId: string, by: string): void {
    for (const { id, status } of this.ofSession(sessionId)) if (status === 'pending') this.#settle(id, 'cancelled', by);
  }

  expireDue(): void {
    const sql = `SELECT id FROM requests WHERE in_attention AND status = 'pending' AND expires_at <= ?`;
    for (const id of this.#db.values<string>(sql, timestamp(this.#clock()))) this.#settle(id, 'expired', null);
  }

  /** Gives what expired undecided another day. */
  raiseAgain(id: string, by: string): void {
    this.#changeExpired(id, by, 'request.raised_again', {
      status: 'pending',
      answered_at: null,
      expires_at: timestamp(this.#clock(), DAY),
    });
  }

  /** Takes what expired undecided out of Attention. */
  clear(id: string, by: string): void {
    this.#changeExpired(id, by, 'request.cleared', { in_attention: false });
  }

  #create(asker: Asker, fields: object, timeoutSeconds: number | null): Request {
    const id = randomUUID();
    this.#db.insert('requests', {
      ...fields,
      id,
      session_id: asker.sessionId,
      run_id: asker.runId,
      asked_by: asker.name,
      status: 'pending',
      in_attention: true,
      created_at: timestamp(this.#clock()),
      expires_at: timeoutSeconds === null ? null : timestamp(this.#clock(), timeoutSeconds * 1000),
    });
    return this.get(id);
  }

  #pending(id: string): Request {
    this.expireDue();
    const request = this.get(id);
    if (request.status === 'pending') return request;
    if (request.status === 'expired')
      throw new Failure('request_expired', 'This has expired. Raise it again to decide it.');
    throw new Failure('already_decided', `This was already ${request.status} by ${request.answered_by}.`);
  }

  #decideItem(requestId: string, id: string, decision: 'accepted' | 'dismissed', by: string): void {
    const item = this.item(requestId, id);
    if (!item) throw new Failure('invalid_request', `This question has no row ${id}. List Attention for the rows.`);
    if (item.decision)
      throw new Failure('already_decided', `This row was already ${item.decision} by ${item.decided_by}.`);
    const decided = { ...item, decision, decided_by: by, decided_at: timestamp(this.#clock()) };
    const sql = 'UPDATE request_items SET decision = ?, decided_by = ?, decided_at = ? WHERE request_id = ? AND id = ?';
    this.#db.run(sql, decision, by, decided.decided_at, requestId, id);
    this.#audit.record(by, `row.${decision}`, requestId, { row: id });
    this.emit('itemDecided', decided);
  }

  #settle(id: string, status: Request['status'], by: string | null): void {
    this.#db.transaction(() => {
      const answered_at = timestamp(this.#clock());
      this.#db.update('requests', id, { status, answered_by: by, answered_at, in_attention: status === 'expired' });
      this.#audit.record(by ?? 'shiftscribe', `request.${status}`, id);
      this.emit('settled', this.get(id));
    });
  }

  #changeExpired(id: string, by: string, event: string, changes: Partial<Request>): void {
    this.expireDue();
    const { status, in_attention } = this.get(id);
    if (status !== 'expired' || !in_attention)
      throw new Failure('invalid_request', 'Only what expired undecided can be cleared or raised again.');
    this.#db.transaction(() => {
      this.#db.update('requests', id, changes);
      this.#audit.record(by, event, id);
    });
  }
}

function checkText({ options = [], allow_free_text, max_length = 4096 }: QuestionBody, text: string): void {
  if (options.includes(text)) return;
  if (!allow_free_text) throw new Failure('invalid_request', `The answer must be one of: ${options.join(', ')}.`);
  if (!text.trim()) throw new Failure('invalid_request', 'The answer is blank. Type one.');
  if (Array.from(text).length > max_length) {
    throw new Failure('invalid_request', `The answer is longer than ${max_length} characters. Shorten it.`);
  }
}
