import { type Artifact, artifactUri } from '../artifacts/artifact.ts';
import type { ToolCall } from '../attention/request.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { evaluationSettings } from '../flows/definition.ts';
import { planAction } from './plan-action.ts';
import type { Context } from './context.ts';

/**
 * Puts every open finding that has not been raised yet to a person: an approval for each action, and one question with a
 * row for each suggestion. They are raised together, so that an urgent action never waits behind the question.
 * Returns the requests' ids.
 */
export function raiseFindings(context: Context, transcriptIds: string[]): string[] {
  const { artifacts, findings } = context;
  const fresh = new Map<string, StoredFinding>();
  for (const finding of transcriptIds.flatMap((id) => findings.of(id))) {
    if (finding.class === 'info' || findings.raisedAs(finding) || fresh.has(finding.fingerprint)) continue;
    fresh.set(finding.fingerprint, finding);
  }

  const requestIds: string[] = [];
  const suggestions: StoredFinding[] = [];
  for (const finding of [...fresh.values()].sort(hazardsFirst)) {
    const transcript = artifacts.get(finding.artifact_id);
    const call = finding.class === 'action' ? planAction(context, finding, transcript) : undefined;
    if (call) requestIds.push(requestApproval(context, finding, transcript, call));
    else suggestions.push(finding);
  }
  return suggestions.length ? [ask(context, suggestions), ...requestIds] : requestIds;
}

function hazardsFirst(a: StoredFinding, b: StoredFinding): number {
  return Number(b.topic === 'safety') - Number(a.topic === 'safety');
}

function requestApproval(context: Context, finding: StoredFinding, transcript: Artifact, call: ToolCall): string {
  const { run, gateway, caller, findings } = context;
  const request = {
    operation: `${call.tool}: ${finding.title}`,
    context: `“${excerpt(finding)}”\n\n${transcript.name}: ${linkTo(finding)}`,
    reasoning: `The handover names ${finding.topic} work that is still open.`,
    timeout_seconds: evaluationSettings(run.definition).timeout_seconds,
  };
  const { id } = gateway.call(caller, 'request_approval', request, { call });
  findings.markRaised(finding.id, id);
  return id;
}

function ask({ run, gateway, caller, findings }: Context, suggestions: StoredFinding[]): string {
  const { id } = gateway.call(caller, 'ask_user', {
    question: 'Accept or dismiss each suggestion.',
    allow_free_text: false,
    items: suggestions.map((finding) => ({
      id: finding.id,
      title: finding.title,
      description: excerpt(finding),
      severity: finding.topic === 'safety' ? 'high' : finding.class === 'action' ? 'medium' : 'low',
      href: linkTo(finding),
    })),
    timeout_seconds: evaluationSettings(run.definition).timeout_seconds,
  });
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
