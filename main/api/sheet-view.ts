import type { Timestamp } from '../base/clock.ts';
import type { Engine } from '../engine.ts';
import type { EvaluationState } from '../findings/coverage.ts';
import { overdueAt } from '../items/due.ts';
import { SECTIONS, type Section, type SheetRow } from '../items/sheet-rows.ts';
import { digestOf, type Draft, type FrozenSheet } from '../items/sheets.ts';

/** What has happened to an item since the sheet was acknowledged. */
export type Later = 'added' | 'repeated' | 'closed';

export interface SheetLine extends Omit<SheetRow, 'finding_id' | 'unconfirmed_ids' | 'comment_id' | 'mentions'> {
  /** Null once its transcript has been erased. Private details are masked in all of these words. */
  title: string | null;
  quote: string | null;
  unconfirmed: string[];
  comment: string | null;
  overdue: boolean;
  later?: Later;
}

/** A recording whose findings cannot be on the sheet yet. */
export interface Unevaluated {
  /** Of its transcript, or of the run that has not produced one. */
  id: string;
  shift: string | null;
  created_at: Timestamp;
  state: EvaluationState | 'transcribing' | 'failed';
  later: boolean;
}

export interface SheetView extends Omit<Draft, 'content'> {
  acknowledged: { id: string; by: string; at: Timestamp } | null;
  /** Pass it to `acknowledge`. */
  digest: string;
  /** In order. `total` exceeds the lines of a section that was cut to keep the sheet short. Hazards never are. */
  sections: { section: Section; total: number; lines: SheetLine[] }[];
  unevaluated: Unevaluated[];
  /** How many of the site's findings wait in Attention, and are not open items yet. */
  undecided: number;
}

/** So that a sheet prints on two pages. */
const MOST_LINES: Record<Section, number> = { hazards: Infinity, new: 15, carried: 15, closed: 6 };

export function sheetView(engine: Engine, sheet: Draft | FrozenSheet): SheetView {
  const { site, shift, date, content } = sheet;
  const frozen = 'id' in sheet ? sheet : undefined;
  const following = frozen ? engine.sheets.following(frozen) : sheet;
  const isPast = 'id' in following;
  const rows = withLaterChanges(content.rows, following.content.rows);
  const isOverdue = overdueAt(engine.settings.site(site), frozen ? new Date(frozen.acknowledged_at) : engine.clock());
  const transcripts = [...new Set([...content.unevaluated, ...(isPast ? [] : following.content.unevaluated)])];
  return {
    site,
    shift,
    date,
    acknowledged: frozen ? { id: frozen.id, by: frozen.acknowledged_by, at: frozen.acknowledged_at } : null,
    digest: digestOf(sheet),
    sections: SECTIONS.map((section) => {
      const all = rows.filter((row) => row.section === section);
      const { added = [], signed = [] } = Object.groupBy(all, ({ later }) => (later === 'added' ? later : 'signed'));
      const shown = [...added, ...signed.slice(0, MOST_LINES[section])];
      const lines = shown.map((row) => ({ ...lineOf(engine, row), overdue: row.state === 'open' && isOverdue(row) }));
      return { section, total: all.length, lines };
    }),
    unevaluated: [
      ...unevaluated(engine, transcripts, content.unevaluated),
      ...(isPast ? [] : untranscribed(engine, site, frozen)),
    ],
    undecided: isPast ? 0 : engine.items.countUndecided(site),
  };
}

function withLaterChanges(rows: SheetRow[], following: SheetRow[]): (SheetRow & { later?: Later })[] {
  const since = new Map(following.map((row) => [row.item_id, row]));
  const marked = rows.map((row) => {
    const now = since.get(row.item_id);
    if (!now || row.state !== 'open') return row;
    if (now.state !== 'open') return { ...row, later: 'closed' as const };
    if (now.mentions <= row.mentions) return row;
    const joined = now.risk && row.risk ? now.unconfirmed_ids : [];
    return { ...row, unconfirmed_ids: [...new Set([...row.unconfirmed_ids, ...joined])], later: 'repeated' as const };
  });
  // An item that has become a hazard since is added to the hazards.
  const key = ({ item_id, risk }: SheetRow): string => `${item_id} ${!!risk}`;
  const wasOpen = new Set(rows.filter(({ state }) => state === 'open').map(key));
  const added = following.filter((row) => row.state === 'open' && !wasOpen.has(key(row)));
  return [...marked, ...added.map((row) => ({ ...row, later: 'added' as const }))];
}

function lineOf({ findings, items }: Engine, row: SheetRow): Omit<SheetLine, 'overdue'> {
  const { finding_id, unconfirmed_ids, comment_id, mentions, ...states } = row;
  const finding = findings.find(finding_id);
  return {
    ...states,
    // Since the sheet was acknowledged, its item may have been joined to another.
    item_id: items.find(row.item_id)?.id ?? (finding && items.mentionOf(finding))?.item_id ?? row.item_id,
    title: finding?.title ?? null,
    quote: finding?.masked_quote ?? null,
    unconfirmed: unconfirmed_ids.flatMap((id) => findings.find(id)?.title ?? []),
    comment: (comment_id && items.comment(comment_id)?.masked_text) ?? null,
  };
}

function unevaluated(engine: Engine, ids: string[], onTheSheet: string[]): Unevaluated[] {
  const coverage = engine.coverage();
  return ids
    .flatMap((id) => engine.artifacts.find(id) ?? [])
    .map((transcript) => ({
      id: transcript.id,
      shift: transcript.labels.shift ?? null,
      created_at: transcript.created_at,
      state: coverage.stateOf(transcript),
      later: !onTheSheet.includes(transcript.id),
    }));
}

/** Recordings that are still being transcribed, wait for an answer first, or whose transcription failed. */
function untranscribed({ runs, db }: Engine, site: string, frozen: FrozenSheet | undefined): Unevaluated[] {
  const hasTranscript = (id: string): boolean =>
    db.value(`SELECT 1 FROM steps WHERE run_id = ? AND name = 'transcribe'`, id) !== undefined;
  return [...runs.inState('running'), ...runs.inState('waiting'), ...runs.needingAttention()]
    .filter(({ id, trigger_event }) => trigger_event.payload.site === site && !hasTranscript(id))
    .map(({ id, state, created_at, trigger_event: { payload } }) => ({
      id,
      shift: typeof payload.shift === 'string' ? payload.shift : null,
      created_at,
      state: state === 'failed' ? 'failed' : 'transcribing',
      later: !!frozen && created_at > frozen.acknowledged_at,
    }));
}
