import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type {
  ApprovalEntry,
  AttentionEntry,
  DeliveryEntry,
  FailureEntry,
  ItemEntry,
  QuestionEntry,
} from '../../main/api/attention-entries.ts';
import type { FindingView } from '../../main/api/views.ts';
import { type Outputs, trpc } from '../shared/api.ts';
import { useHeld } from './decisions.ts';
import { useText } from './messages.ts';

type Unevaluated = Outputs['transcripts']['unevaluated'][number];

/** One thing to decide. A question with rows gives one for each. */
export type Row = { key: string; title: string; finding?: FindingView } & (
  | { kind: 'suggestion'; entry: QuestionEntry; item: ItemEntry }
  | { kind: 'question'; entry: QuestionEntry }
  | { kind: 'approval'; entry: ApprovalEntry }
  | { kind: 'expired'; entry: QuestionEntry | ApprovalEntry }
  | { kind: 'delivery'; entry: DeliveryEntry }
  | { kind: 'failure'; entry: FailureEntry }
  | { kind: 'unevaluated'; entry: Unevaluated }
);

/** After hazards. Something that has gone wrong may be hiding a hazard, so it comes before the routine. */
const ORDER: Row['kind'][] = ['failure', 'delivery', 'approval', 'question', 'suggestion', 'expired', 'unevaluated'];

/** The navigation keeps these current, so a screen that opens need not ask again. */
const UNTIL_A_CHANGE = { staleTime: Infinity };

export function isHazard({ finding }: { finding?: FindingView }): boolean {
  return finding?.topic === 'safety';
}

/** It needs nobody, only its server. */
export function isOnItsWay({ kind, entry }: Row): boolean {
  return kind === 'delivery' && (entry.state === 'waiting' || entry.state === 'sending');
}

/** The label that a transcription asks for. Such a question is put in the reader's language. */
export function askedField({ field }: QuestionEntry): 'site' | 'shift' | 'consent_basis' | undefined {
  return field === 'site' || field === 'shift' || field === 'consent_basis' ? field : undefined;
}

function about({ finding, operation }: ApprovalEntry): Pick<Row, 'title' | 'finding'> {
  return { title: finding?.title ?? operation, finding };
}

function rowsOf(entry: AttentionEntry, t: ReturnType<typeof useText>): Row[] {
  const key = entry.id;
  if (entry.type === 'failure')
    return [
      {
        key,
        kind: 'failure',
        entry,
        title: t(entry.run.trigger_event.payload.window ? 'evaluationFailed' : 'transcriptionFailed'),
      },
    ];
  if (entry.type === 'delivery') return [{ key, kind: 'delivery', entry, ...about(entry.approval) }];
  if (entry.type === 'approval')
    return [{ key, kind: entry.status === 'expired' ? 'expired' : 'approval', entry, ...about(entry) }];
  // A question is raised again or cleared as a whole.
  if (entry.status === 'expired') {
    const lead = entry.items.find(isHazard) ?? entry.items[0];
    return [{ key, kind: 'expired', entry, title: lead?.title ?? entry.question, finding: lead?.finding }];
  }
  if (!entry.items.length) {
    const field = askedField(entry);
    return [{ key, kind: 'question', entry, title: field ? t(`ask_${field}`) : entry.question }];
  }
  return entry.items.map((item) => {
    const { id, title, finding } = item;
    return { key: `${key} ${id}`, kind: 'suggestion', entry, item, title: title ?? id, finding };
  });
}

function rank(row: Row): number {
  return ORDER.indexOf(row.kind) + (isHazard(row) ? 0 : ORDER.length);
}

/** Everything in Attention, most urgent first, without what has just been decided. It is a query, for `Loaded`. */
export function useRows(): { data: Row[] | undefined; error: unknown; refetch: () => unknown } {
  const t = useText();
  const { data: entries, error, refetch } = useQuery(trpc.attention.list.queryOptions(undefined, UNTIL_A_CHANGE));
  const { data: transcripts } = useQuery(trpc.transcripts.unevaluated.queryOptions(undefined, UNTIL_A_CHANGE));
  const { held, sending } = useHeld();
  const data = useMemo(() => {
    const decided = new Set([...held, ...sending].flat().map(({ row }) => row.key));
    const missed = (transcripts ?? [])
      .filter(({ evaluation }) => evaluation !== 'due')
      .map((entry): Row => ({ key: entry.id, kind: 'unevaluated', entry, title: entry.name }));
    return entries
      ?.flatMap((entry) => rowsOf(entry, t))
      .concat(missed)
      .filter(({ key }) => !decided.has(key))
      .sort((a, b) => rank(a) - rank(b));
  }, [entries, transcripts, held, sending, t]);
  return { data, error, refetch };
}

/** What a row is about, as far as it says. */
export function labelsOf(row: Row): { site?: string; shift?: string; shift_date?: string } {
  if (row.kind === 'unevaluated') return row.entry.labels;
  return row.kind === 'failure' ? (row.entry.run.trigger_event.payload as object) : (row.finding ?? {});
}
