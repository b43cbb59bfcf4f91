import type { Requests } from '../attention/requests.ts';
import type { Timestamp } from '../base/clock.ts';
import type { Delivery, Outbox } from '../tools/outbox.ts';
import type { Findings, StoredFinding } from './findings.ts';

/** What became of a finding that was put to a person, as it stands now. */
export interface Outcome {
  request_id: string;
  run_id: string | null;
  /** An action with no tool to carry it out is raised as a suggestion. */
  raised_as: 'suggestion' | 'action';
  decision: 'pending' | 'accepted' | 'dismissed' | 'approved' | 'declined' | 'expired' | 'cancelled';
  decided_by: string | null;
  decided_at: Timestamp | null;
  delivery?: Delivery;
}

export function outcomeOf(
  finding: StoredFinding,
  { findings, requests, outbox }: { findings: Findings; requests: Requests; outbox: Outbox },
): Outcome | undefined {
  const raised = findings.raisedAs(finding);
  if (!raised?.request_id) return undefined;
  const request = requests.get(raised.request_id);
  const source = { request_id: request.id, run_id: request.run_id };
  if (request.type === 'approval') {
    const decided = { decision: request.status, decided_by: request.answered_by, decided_at: request.answered_at };
    return { ...source, raised_as: 'action', ...decided, delivery: outbox.ofRequest(request.id) };
  }
  const { decision = null, decided_by = null, decided_at = null } = requests.item(request.id, raised.id) ?? {};
  const undecided = request.status === 'expired' || request.status === 'cancelled' ? request.status : 'pending';
  return { ...source, raised_as: 'suggestion', decision: decision ?? undecided, decided_by, decided_at };
}
