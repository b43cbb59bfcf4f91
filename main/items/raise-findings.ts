import { artifactUri } from '../artifacts/artifact.ts';
import type { ToolCall } from '../attention/request.ts';
import type { Requests } from '../attention/requests.ts';
import type { Findings, StoredFinding } from '../findings/findings.ts';
import { type Outcome, outcomeOf } from '../findings/outcome.ts';
import { planAction, type Planner } from '../findings/plan-action.ts';
import { riskOf } from '../findings/risk.ts';
import { evaluationSettings } from '../flows/definition.ts';
import type { Outbox } from '../tools/outbox.ts';
import { type Placed, placeFindings } from './place-findings.ts';
import type { ItemStore } from './store.ts';

interface Records {
  findings: Findings;
  items: ItemStore;
  requests: Requests;
  outbox: Outbox;
}

export interface Raiser extends Planner, Records {}

/** With a call it is an approval, and without one a row of the question. */
interface Raising extends Placed {
  call?: ToolCall;
}

/**
 * Puts what is new in these transcripts to a person: an approval for each action, and one question with a row for each
 * suggestion. They are raised together, so that an urgent action never waits behind the question.
 * Returns the requests' ids.
 */
export function raiseFindings(raiser: Raiser, transcriptIds: string[]): string[] {
  const { items, findings } = raiser;
  const byItem = new Map<string, Raising[]>();
  const transcripts = transcriptIds.map((id) => findings.of(id));
  for (const placed of placeFindings(items, transcripts)) {
    const planned = byItem.get(placed.item.id) ?? [];
    byItem.set(placed.item.id, [...planned, ...whatToRaise(raiser, placed, planned)]);
  }

  const raisings = [...byItem.values()].flat().sort(hazardsFirst);
  const approvals = raisings.flatMap(({ finding, call }) => (call ? requestApproval(raiser, finding, call) : []));
  const suggestions = raisings.filter(({ call }) => !call).map(({ finding }) => finding);
  return suggestions.length ? [ask(raiser, suggestions), ...approvals] : approvals;
}

/** For a finding that a reviewer has vouched for: only its ticket still needs approving. */
export function raiseAction(raiser: Raiser, placed: Placed): void {
  if (placed.finding.class !== 'action') return;
  const [{ call } = {}] = whatToRaise(raiser, placed, []);
  if (call) requestApproval(raiser, placed.finding, call);
}

/** A repeat is raised only for what it adds: a first ticket, a hazard, or a matter that nobody is deciding any more. */
function whatToRaise(raiser: Raiser, placed: Placed, planned: Raising[]): Raising[] {
  const { finding } = placed;
  const { hasAction, seen } = alreadyAsked(raiser, placed);
  const needsTicket = finding.class === 'action' && !hasAction && !planned.some(({ call }) => call);
  const call = needsTicket ? planAction(raiser, finding) : undefined;
  if (call) return [{ ...placed, call }];
  return covers([...seen, ...planned.map((other) => other.finding)], finding) ? [] : [placed];
}

/** Whether a row for this finding would ask nothing that its matter's other mentions have not. */
export function isMereRepeat(records: Records, placed: Placed): boolean {
  return covers(alreadyAsked(records, placed).seen, placed.finding);
}

/** The matter's other mentions that a person has decided or is deciding, and whether an action is among them. */
function alreadyAsked(records: Records, { finding, item }: Placed): { seen: StoredFinding[]; hasAction: boolean } {
  const history = records.items.history(item.matter_id).filter(({ id, role }) => id !== finding.id && role !== 'fix');
  const raised = history.flatMap((mention) => {
    const outcome = outcomeOf(mention, records);
    // What was decided about a matter that has since ended no longer holds.
    const holds = outcome && (mention.item_id === item.id || outcome.decision === 'pending');
    return holds && !lapsed(outcome) ? [{ mention, isAction: outcome.raised_as === 'action' }] : [];
  });
  const vouchedFor = history.filter(
    ({ item_id, awaits_review }) => item.accepted_by && item_id === item.id && !awaits_review,
  );
  return {
    seen: [...raised.map(({ mention }) => mention), ...vouchedFor],
    hasAction: raised.some(({ isAction }) => isAction),
  };
}

/** Only a hazard can stand for a hazard. */
function covers(seen: StoredFinding[], finding: StoredFinding): boolean {
  return seen.some((earlier) => riskOf(earlier) || !riskOf(finding));
}

function lapsed({ decision }: Outcome): boolean {
  return decision === 'expired' || decision === 'cancelled';
}

function hazardsFirst(a: Raising, b: Raising): number {
  return Number(!!riskOf(b.finding)) - Number(!!riskOf(a.finding));
}

function requestApproval(raiser: Raiser, finding: StoredFinding, call: ToolCall): string {
  const { definition, gateway, caller, findings, artifacts } = raiser;
  clearExpiredApprovals(raiser, finding);
  const request = {
    operation: `${call.tool}: ${finding.title}`,
    context: `“${excerpt(finding)}”\n\n${artifacts.get(finding.artifact_id).name}: ${linkTo(finding)}`,
    reasoning: `The handover names ${finding.topic} work that is still open.`,
    timeout_seconds: evaluationSettings(definition).timeout_seconds,
  };
  const { id } = gateway.call(caller, 'request_approval', request, { call });
  findings.markRaised(finding.id, id);
  return id;
}

/** An expired approval could be raised again, and would then file the matter's ticket a second time. */
function clearExpiredApprovals(raiser: Raiser, finding: StoredFinding): void {
  const { items, requests, caller } = raiser;
  for (const mention of items.history(items.get(items.mentionOf(finding)!.item_id).matter_id)) {
    const outcome = outcomeOf(mention, raiser);
    if (outcome?.raised_as !== 'action' || outcome.decision !== 'expired') continue;
    if (requests.get(outcome.request_id).in_attention) requests.clear(outcome.request_id, caller.name);
  }
}

function ask({ definition, gateway, caller, findings }: Raiser, suggestions: StoredFinding[]): string {
  const question = {
    question: 'Accept or dismiss each suggestion.',
    allow_free_text: false,
    items: suggestions.map((finding) => ({
      id: finding.id,
      title: finding.title,
      description: excerpt(finding),
      severity: riskOf(finding) ? 'high' : finding.class === 'action' ? 'medium' : 'low',
      href: linkTo(finding),
    })),
    timeout_seconds: evaluationSettings(definition).timeout_seconds,
  };
  // A run that raises a backlog in batches still asks one question.
  const { id } = gateway.call(caller, 'ask_user', question, { addsRows: true });
  for (const finding of suggestions) findings.markRaised(finding.id, id);
  return id;
}

/** A single cue can be as long as its transcript. */
function excerpt({ quote }: StoredFinding): string {
  return quote.length > 4000 ? `${quote.slice(0, 4000)}…` : quote;
}

function linkTo({ artifact_id, cues }: StoredFinding): string {
  return artifactUri(artifact_id, cues[0]);
}
