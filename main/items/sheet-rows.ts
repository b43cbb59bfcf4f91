import type { Timestamp } from '../base/clock.ts';
import type { Risk } from '../findings/risk.ts';
import type { Delivery, DeliveryState } from '../tools/outbox.ts';
import { type OpenItem, standingOf } from './item.ts';
import type { ItemStore } from './store.ts';

export const SECTIONS = ['hazards', 'new', 'carried', 'closed'] as const;
export type Section = (typeof SECTIONS)[number];

/** An item as a sheet has it. It holds no words, which are read by id, so that erasure reaches a frozen sheet too. */
export interface SheetRow extends Pick<OpenItem, 'state' | 'owner' | 'due_date' | 'due_shift'> {
  item_id: string;
  section: Section;
  is_new: boolean;
  risk: Risk | null;
  unreviewed: boolean;
  closing_proposed: boolean;
  shifts: number;
  /** How often it has been reported. */
  mentions: number;
  finding_id: string;
  /** Joined hazards that nobody has confirmed to be the same. The sheet names each. */
  unconfirmed_ids: string[];
  comment_id: string | null;
  ticket: { state: DeliveryState; reference: string | null } | null;
}

/** The last acknowledged sheet, or for a site's first just the time from which things count as new. */
interface Previous {
  since: Timestamp;
  rows?: SheetRow[];
}

export function sheetRows(items: ItemStore, site: string, { since, rows }: Previous): SheetRow[] {
  const before = new Map(rows?.map(({ item_id, state }) => [item_id, state]));
  const wasOpen = ({ id, created_at }: OpenItem): boolean => (rows ? before.get(id) === 'open' : created_at < since);
  const ended = items
    .ended({ site, since })
    .filter((item) => before.get(item.id) === 'open' || (item.state === 'closed' && !before.has(item.id)));
  return [...items.inState('open', site), ...ended]
    .map((item) => rowOf(items, item, !wasOpen(item)))
    .sort((a, b) => SECTIONS.indexOf(a.section) - SECTIONS.indexOf(b.section) || weight(b) - weight(a));
}

function rowOf(items: ItemStore, { id, state, owner, due_date, due_shift }: OpenItem, is_new: boolean): SheetRow {
  const mentions = items.mentions(id);
  const { lead, unconfirmed, fix, ...standing } = standingOf(mentions);
  const ticket = items.ticket(id);
  return {
    item_id: id,
    section: state !== 'open' ? 'closed' : standing.risk ? 'hazards' : is_new ? 'new' : 'carried',
    is_new,
    state,
    owner,
    due_date,
    due_shift,
    ...standing,
    closing_proposed: !!fix,
    mentions: mentions.filter(({ role }) => role !== 'fix').length,
    finding_id: lead.id,
    unconfirmed_ids: unconfirmed.map((mention) => mention.id),
    comment_id: items.comments(id).at(-1)?.id ?? null,
    ticket: ticket && ticket.state !== 'withdrawn' ? { state: ticket.state, reference: referenceIn(ticket) } : null,
  };
}

function weight({ unreviewed, unconfirmed_ids, risk, shifts }: SheetRow): number {
  return 4 * Number(risk === 'override') + 2 * Number(unreviewed || unconfirmed_ids.length > 0) + Number(shifts > 1);
}

/** A tool's answer can hold anything, names too, so a sheet takes only what looks like a ticket number. */
function referenceIn({ state, detail }: Delivery): string | null {
  const reference = /\b[A-Z]{2,10}-?\d{1,10}\b|#\d{1,10}\b|(?<=^|"(?:id|number)": ?"?)\d{1,10}\b/.exec(detail ?? '');
  return state === 'sent' && reference ? reference[0] : null;
}
