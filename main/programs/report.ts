import { type Artifact, artifactUri } from '../artifacts/artifact.ts';
import { MAX_BYTES } from '../artifacts/content.ts';
import { escapeMarkdown } from '../base/markdown.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { type Outcome, outcomeOf } from '../findings/outcome.ts';
import { riskOf } from '../findings/risk.ts';
import { hasWindows, type Window } from '../flows/definition.ts';
import { standingOf } from '../items/item.ts';
import type { DeliveryState } from '../tools/outbox.ts';
import type { Context } from './context.ts';

const DECISIONS: Record<Outcome['decision'], string> = {
  pending: 'not decided yet',
  accepted: 'accepted',
  dismissed: 'dismissed',
  approved: 'approved',
  declined: 'denied',
  expired: 'expired undecided',
  cancelled: 'cancelled with the run',
};

const DELIVERIES: Record<DeliveryState, string> = {
  waiting: 'waiting for its server',
  stale: 'not sent for a day, and to be confirmed again',
  sending: 'being sent',
  unknown: 'sent, with no answer',
  refused: 'refused',
  sent: 'sent',
  withdrawn: 'withdrawn',
};

/** What this run put to people, and what they made of its actions. */
export function tally({
  run,
  requests,
}: Context): Record<'suggestions' | 'actions_approved' | 'actions_denied', number> {
  const asked = requests.ofSession(run.id);
  const actions = asked.filter((request) => request.type === 'approval' && request.body.call);
  return {
    suggestions: asked.flatMap(({ id }) => requests.items(id)).length,
    actions_approved: actions.filter(({ status }) => status === 'approved').length,
    actions_denied: actions.filter(({ status }) => status === 'declined' || status === 'expired').length,
  };
}

/**
 * The run's report, in Markdown. Each transcript has one `##` section that starts with its link and holds everything that
 * came from it, so that erasing a transcript can take its section out.
 */
export function writeReport(context: Context, window: Window, transcriptIds: string[]): string {
  const transcripts = transcriptIds.flatMap((id) => context.artifacts.find(id) ?? []);
  const { suggestions, actions_approved, actions_denied } = tally(context);
  const head = [
    '# Transcript evaluation',
    `From ${window.from} to ${window.to}.${context.isCancelled() ? ' The run was cancelled.' : ''}`,
    `Transcripts: ${transcripts.length}. Suggestions: ${suggestions}. Actions approved: ${actions_approved}, denied or expired: ${actions_denied}.`,
  ];
  const join = (sections: string[][]): string => `${[...head, ...sections.flat()].filter(Boolean).join('\n\n')}\n`;
  const whole = join(transcripts.map((transcript) => [heading(transcript), ...section(context, transcript)]));
  if (Buffer.byteLength(whole) <= MAX_BYTES.document) return whole;
  return join([['There are too many findings to list here. Each transcript shows its own.'], transcripts.map(heading)]);
}

function heading({ name, content_block }: Artifact): string {
  return `## [${escapeMarkdown(name)}](${content_block.uri})`;
}

function section(context: Context, { id, labels }: Artifact): string[] {
  const { findings, journal, run } = context;
  const analysis = findings.analysis(id);
  if (analysis?.problem) return [`**Not evaluated.** ${escapeMarkdown(analysis.problem)}`];
  if (!findings.isClaimed(id, run.flow_id))
    return [
      `**Not evaluated.** ${hasWindows(run.definition) ? 'The next run takes it on.' : 'It is left to the scheduled evaluation, if that is on.'}`,
    ];
  const note = journal.result<string>(`note ${id}`);
  const remarks = [
    escapeMarkdown([labels.site, labels.shift, labels.shift_date].filter(Boolean).join(' · ')),
    analysis?.truncated && "**Truncated:** only the part within the flow's size limit was read.",
    analysis?.fallback && `The built-in analyst stood in for the language model. ${escapeMarkdown(analysis.fallback)}`,
    note && `Note to its session: ${note === 'sent' ? note : `refused (${note})`}.`,
  ];
  const rank = (finding: StoredFinding): number => (finding.class === 'info' ? 2 : Number(!riskOf(finding)));
  const lines = findings
    .of(id)
    .sort((a, b) => rank(a) - rank(b))
    .map((finding) => line(context, finding));
  return [...remarks.filter((remark) => typeof remark === 'string'), lines.join('\n') || 'Nothing to report.'];
}

/** What stands for a finding that was joined to an earlier one, and so was not raised. */
function joined({ items }: Context, finding: StoredFinding): string {
  const mention = items.mentionOf(finding);
  if (!mention || mention.role === 'first') return '';
  if (mention.role === 'fix') return ': **proposes closing** an open item';
  const { shifts } = standingOf(items.mentions(mention.item_id));
  const ticket = items.ticket(mention.item_id);
  const parts = [
    `**joined** to an earlier finding${shifts > 1 ? `, ${shifts} shifts running` : ''}`,
    ticket && `its action: ${DELIVERIES[ticket.state]}`,
  ];
  return `: ${parts.filter(Boolean).join('; ')}\n  > ${escapeMarkdown(finding.masked_quote)}`;
}

function line(context: Context, finding: StoredFinding): string {
  const outcome = outcomeOf(finding, context);
  const link = `[${escapeMarkdown(finding.title)}](${artifactUri(finding.artifact_id, finding.cues[0])})`;
  const start = `- ${link} (${outcome?.raised_as ?? finding.class}, ${finding.topic})`;
  if (!outcome) return start + joined(context, finding);
  const { decision, decided_by, delivery, run_id } = outcome;
  const parts = [
    run_id !== context.run.id && 'raised by an earlier run',
    `**${DECISIONS[decision]}**${decided_by ? ` by ${escapeMarkdown(decided_by)}` : ''}`,
    delivery &&
      DELIVERIES[delivery.state] + (delivery.detail ? `: ${escapeMarkdown(delivery.detail.slice(0, 300))}` : ''),
  ];
  return `${start}: ${parts.filter(Boolean).join('; ')}\n  > ${escapeMarkdown(finding.masked_quote)}`;
}
