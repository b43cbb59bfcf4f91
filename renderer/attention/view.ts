import { create } from 'zustand';
import { isHazard, labelsOf, type Row } from './rows.ts';

export const FILTERS = {
  everything: () => true,
  hazards: isHazard,
  approvals: ({ kind }) => kind === 'approval',
  suggestions: ({ kind }) => kind === 'suggestion',
  problems: ({ kind }) => kind !== 'approval' && kind !== 'suggestion' && kind !== 'question',
} satisfies Record<string, (row: Row) => boolean>;

export interface Filter {
  /** One of `FILTERS`, or a topic. */
  show: string;
  site: string;
}

export function passes(row: Row, { show, site }: Filter): boolean {
  const shows = show in FILTERS ? FILTERS[show as keyof typeof FILTERS](row) : row.finding?.topic === show;
  return shows && (!site || (labelsOf(row).site ?? site) === site);
}

interface View {
  /** The row in the detail pane. It stays there when others arrive above it. */
  currentKey?: string;
  ticked: ReadonlySet<string>;
  /** Approvals' edited arguments by their id: as they were typed, and as they will be sent. */
  edits: Record<string, Record<'typed' | 'masked', Record<string, unknown>>>;
}

export const useView = create<View>(() => ({ ticked: new Set(), edits: {} }));

export function showRow(key: string | undefined): void {
  useView.setState({ currentKey: key });
}

export function tickOnly(keys: Iterable<string>): void {
  useView.setState({ ticked: new Set(keys) });
}

export function toggleTick(key: string): void {
  tickOnly(useView.getState().ticked.symmetricDifference(new Set([key])));
}
