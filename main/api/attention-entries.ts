import type { Approval, ApprovalBody, Item, Question, QuestionBody, Request } from '../attention/request.ts';
import type { Timestamp } from '../base/clock.ts';
import type { Engine } from '../engine.ts';
import { riskOf } from '../findings/risk.ts';
import type { Delivery } from '../tools/outbox.ts';
import { type FindingView, findingView, type RunView, runView } from './views.ts';

type Common =
  | 'id'
  | 'type'
  | 'run_id'
  | 'status'
  | 'asked_by'
  | 'answer'
  | 'answered_by'
  | 'answered_at'
  | 'created_at'
  | 'expires_at';

export type ItemEntry = Omit<Item, 'request_id'> & { finding?: FindingView };
export type QuestionEntry = Pick<Question, Common> & QuestionBody & { items: ItemEntry[] };
export type ApprovalEntry = Pick<Approval, Common> & ApprovalBody & { finding?: FindingView };

/** An approved action that has not arrived. */
export type DeliveryEntry = Delivery & { type: 'delivery'; run_id: string | null; approval: ApprovalEntry };

/** A run that failed while nobody was watching. */
export interface FailureEntry {
  id: string;
  type: 'failure';
  run_id: string;
  created_at: Timestamp;
  run: RunView;
}

export type AttentionEntry = QuestionEntry | ApprovalEntry | DeliveryEntry | FailureEntry;

/** Everything that needs a person. A question lists only its open rows. */
export function attentionEntries(engine: Engine): AttentionEntry[] {
  const { requests, outbox, runs } = engine;
  const asked = requests.inAttention().map((request) => requestEntry(engine, request, ({ decision }) => !decision));
  const deliveries = outbox.unfinished().flatMap((delivery): DeliveryEntry[] => {
    const approval = requestEntry(engine, requests.get(delivery.request_id));
    return approval.type === 'approval' ? [{ ...delivery, type: 'delivery', run_id: approval.run_id, approval }] : [];
  });
  const failures = runs.needingAttention().map((run): FailureEntry => ({
    id: run.id,
    type: 'failure',
    run_id: run.id,
    created_at: run.created_at,
    run: runView(engine, run),
  }));
  return [...asked, ...deliveries, ...failures];
}

/** Rows and entries that wait for a person, without reading what they say. */
export function attentionCounts({ requests, outbox, runs, findings }: Engine): { to_decide: number; hazards: number } {
  const open = requests.inAttention().flatMap(({ id }) => {
    const items = requests.items(id);
    if (!items.length) return [findings.raisedIn(id)[0]];
    return items.filter(({ decision }) => !decision).map((item) => findings.find(item.id));
  });
  const held = outbox.unfinished().filter(({ state }) => state !== 'waiting' && state !== 'sending');
  return {
    to_decide: open.length + held.length + runs.needingAttention().length,
    hazards: open.filter((finding) => finding && riskOf(finding)).length,
  };
}

export function requestEntry(
  engine: Engine,
  request: Request,
  showsItem: (item: Item) => boolean = () => true,
): QuestionEntry | ApprovalEntry {
  const { id, run_id, asked_by, answer, answered_by, answered_at, created_at, expires_at } = request;
  const common = { id, run_id, asked_by, answer, answered_by, answered_at, created_at, expires_at };
  const findings = new Map(engine.findings.raisedIn(id).map((finding) => [finding.id, finding]));
  const viewOf = (findingId = ''): FindingView | undefined => {
    const finding = findings.get(findingId);
    return finding && findingView(engine, finding);
  };
  if (request.type === 'approval') {
    return {
      ...common,
      type: 'approval',
      status: request.status,
      ...request.body,
      finding: viewOf(findings.keys().next().value),
    };
  }
  const items = engine.requests.items(id).filter(showsItem);
  return {
    ...common,
    type: 'question',
    status: request.status,
    ...request.body,
    items: items.map(({ request_id, ...item }) => ({ ...item, finding: viewOf(item.id) })),
  };
}
