import type { Timestamp } from '../base/clock.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { type Risk, riskOf } from '../findings/risk.ts';

/** `undecided`: it waits in Attention, and is not an open item yet. A hazard never is. */
export type ItemState = 'undecided' | 'open' | 'closed' | 'dismissed';

/** A matter, from when it comes up until it ends. If it comes back, it is a new item with the same `matter_id`. */
export interface OpenItem {
  id: string;
  matter_id: string;
  site: string;
  state: ItemState;
  /** Who first agreed that it is real. */
  accepted_by: string | null;
  owner: string | null;
  /** The local date on which the due shift starts. */
  due_date: string | null;
  due_shift: string | null;
  created_at: Timestamp;
  ended_at: Timestamp | null;
  ended_by: string | null;
}

/** A finding, as evidence for an item. */
export interface Mention extends StoredFinding {
  item_id: string;
  /** `fix`: it says that the matter is dealt with. */
  role: 'first' | 'repeat' | 'fix';
  /** Nobody has looked at it yet, and somebody must. For a `fix`: closing is proposed. */
  awaits_review: boolean;
  shift: string | null;
  shift_date: string;
}

export interface Comment {
  id: string;
  item_id: string;
  author: string;
  text: string;
  masked_text: string;
  created_at: Timestamp;
}

/** What an item's mentions add up to. */
export interface Standing {
  /** The mention that names it: its first hazard, or else its first. */
  lead: Mention;
  risk: Risk | null;
  /** In how many shifts it has come up. */
  shifts: number;
  /** Nobody has decided it yet, or it has become a hazard since. */
  unreviewed: boolean;
  /** Repeats that were joined to it with nobody asked, and that a reviewer has yet to confirm or split off. */
  unconfirmed: Mention[];
  /** A later handover says that it is fixed. */
  fix?: Mention;
}

export function hasEnded({ state }: OpenItem): boolean {
  return state === 'closed' || state === 'dismissed';
}

export function standingOf(mentions: Mention[]): Standing {
  const reports = mentions.filter(({ role }) => role !== 'fix');
  const risks = reports.map(riskOf);
  const lead = reports[risks.findIndex(Boolean)] ?? reports[0]!;
  return {
    lead,
    risk: risks.includes('override') ? 'override' : (risks.find(Boolean) ?? null),
    shifts: new Set(reports.map(({ shift, shift_date }) => `${shift_date} ${shift}`)).size,
    unreviewed: lead.awaits_review,
    unconfirmed: reports.filter((mention) => mention !== lead && mention.awaits_review),
    fix: mentions.findLast(({ role, awaits_review }) => role === 'fix' && awaits_review),
  };
}
