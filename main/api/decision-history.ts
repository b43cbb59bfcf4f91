import type { Request } from '../attention/request.ts';
import type { AuditEntry } from '../audit/trail.ts';
import type { Timestamp } from '../base/clock.ts';
import type { Engine } from '../engine.ts';
import type { Delivery } from '../tools/outbox.ts';
import { type FindingView, findingView } from './views.ts';

/** One decision of a person's: on a row, an approval or a plain question. */
export interface PastDecision {
  seq: number;
  at: Timestamp;
  by: string;
  title: string;
  decision: 'accepted' | 'dismissed' | Request['status'];
  /** What was typed or chosen. */
  answer?: string | null;
  delivery?: Delivery;
  finding?: FindingView;
}

// A question with rows is told of by its rows, unless it was cleared with some of them open.
const DECISIONS = `SELECT audit.* FROM audit CROSS JOIN requests ON requests.id = subject
  WHERE seq < ? AND (event IN ('row.accepted', 'row.dismissed', 'request.cleared')
    OR event IN ('request.approved', 'request.declined', 'request.answered')
      AND NOT EXISTS (SELECT 1 FROM request_items WHERE request_id = subject))
  ORDER BY seq DESC LIMIT ?`;

/** Newest first. The audit trail gives the order and the requests give the words, so what was erased is left out. */
export function decisionHistory(
  engine: Engine,
  { limit, cursor }: { limit: number; cursor?: number | null },
): { items: PastDecision[]; next_cursor: number | null } {
  const entries = engine.db.all<AuditEntry>(DECISIONS, cursor ?? Number.MAX_SAFE_INTEGER, limit);
  return {
    items: entries.flatMap((entry) => pastDecision(engine, entry) ?? []),
    next_cursor: entries[limit - 1]?.seq ?? null,
  };
}

function pastDecision(engine: Engine, { seq, at, actor: by, subject, detail }: AuditEntry): PastDecision | undefined {
  const { requests, findings, outbox } = engine;
  const request = requests.get(subject);
  if (typeof detail.row === 'string') {
    const item = requests.item(subject, detail.row);
    if (!item?.decision) return undefined;
    const stored = findings.find(item.id);
    const finding = stored && findingView(engine, stored);
    return { seq, at, by, title: item.title ?? item.id, decision: item.decision, finding };
  }
  const common = { seq, at, by, decision: request.status };
  if (request.type === 'question') return { ...common, title: request.body.question, answer: request.answer };
  const [stored] = findings.raisedIn(subject);
  return {
    ...common,
    title: stored?.title ?? request.body.operation,
    delivery: outbox.ofRequest(subject),
    finding: stored && findingView(engine, stored),
  };
}
