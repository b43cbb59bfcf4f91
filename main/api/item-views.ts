import type { Topic } from '../analyst/analysis.ts';
import type { Engine } from '../engine.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { type Outcome, outcomeOf } from '../findings/outcome.ts';
import type { Risk } from '../findings/risk.ts';
import { type Due, overdueAt } from '../items/due.ts';
import { type Comment, type ItemState, type Mention, type OpenItem, standingOf } from '../items/item.ts';
import type { Delivery } from '../tools/outbox.ts';

export type Ticket = Pick<Delivery, 'state' | 'detail'>;

export type MentionView = Pick<
  Mention,
  | 'id'
  | 'item_id'
  | 'artifact_id'
  | 'role'
  | 'class'
  | 'title'
  | 'quote'
  | 'cues'
  | 'shift'
  | 'shift_date'
  | 'awaits_review'
> & {
  /** What was decided then. A repeat that nobody was asked about has none. */
  outcome?: Outcome;
};

/** A finding's place in its matter. */
export interface MatterView {
  item_id: string;
  state: ItemState;
  role: Mention['role'];
  /** In how many shifts it has come up since it was last closed. */
  shifts: number;
  /** How it ended last time, if it has come back. */
  ended_before?: Pick<OpenItem, 'state' | 'ended_at' | 'ended_by'>;
  /** The matter's latest ticket. */
  ticket?: Ticket;
  /** Its other mentions, oldest first. At most the first and the latest few. */
  history: MentionView[];
}

export interface ItemView extends OpenItem {
  title: string;
  topic: Topic;
  risk: Risk | null;
  shifts: number;
  unreviewed: boolean;
  /** The titles of joined hazards that a reviewer has yet to confirm or split off. */
  unconfirmed: string[];
  closing_proposed: boolean;
  overdue: boolean;
  ticket?: Ticket;
}

export interface ItemDetail extends ItemView {
  /** Of the whole matter, oldest first. */
  mentions: MentionView[];
  /** The matter's items that ended before this one began. */
  earlier: OpenItem[];
  comments: Omit<Comment, 'masked_text'>[];
}

const RECENT_MENTIONS = 5;

export function itemViews({ items, settings, clock }: Engine, list: OpenItem[]): ItemView[] {
  const sites = [...new Set(list.map(({ site }) => site))];
  const isOverdue = new Map<string, (due: Due) => boolean>(
    sites.map((site) => [site, overdueAt(settings.site(site), clock())]),
  );
  return list.map((item) => {
    const { lead, unconfirmed, fix, ...standing } = standingOf(items.mentions(item.id));
    return {
      ...item,
      ...standing,
      title: lead.title,
      topic: lead.topic,
      unconfirmed: unconfirmed.map(({ title }) => title),
      closing_proposed: !!fix,
      overdue: item.state === 'open' && isOverdue.get(item.site)!(item),
      ticket: ticketOf(items.ticket(item.id)),
    };
  });
}

export function itemDetail(engine: Engine, id: string): ItemDetail {
  const { items } = engine;
  const item = items.get(id);
  return {
    ...itemViews(engine, [item])[0]!,
    mentions: items.history(item.matter_id).map((mention) => mentionView(engine, mention)),
    earlier: earlierItems(items.ofMatter(item.matter_id), id),
    comments: items.comments(id).map(({ masked_text, ...comment }) => comment),
  };
}

export function matterView(engine: Engine, finding: StoredFinding): MatterView | undefined {
  const { items } = engine;
  const mention = items.mentionOf(finding);
  if (!mention) return undefined;
  const { id, matter_id, state } = items.get(mention.item_id);
  const [all, history] = [items.ofMatter(matter_id), items.history(matter_id)];
  const ended = earlierItems(all, id).at(-1);
  return {
    item_id: id,
    state,
    role: mention.role,
    shifts: standingOf(history.filter(({ item_id }) => item_id === id)).shifts,
    ended_before: ended && { state: ended.state, ended_at: ended.ended_at, ended_by: ended.ended_by },
    ticket: ticketOf(all.map((item) => items.ticket(item.id)).findLast(Boolean)),
    history: history
      .filter((other) => other.id !== mention.id)
      .filter((_, index, others) => index === 0 || index >= others.length - RECENT_MENTIONS)
      .map((other) => mentionView(engine, other)),
  };
}

function earlierItems(matter: OpenItem[], id: string): OpenItem[] {
  const position = matter.findIndex((item) => item.id === id);
  return matter.slice(0, position);
}

function ticketOf(delivery: Delivery | undefined): Ticket | undefined {
  return delivery && { state: delivery.state, detail: delivery.detail };
}

function mentionView(engine: Engine, mention: Mention): MentionView {
  const { id, item_id, artifact_id, role, title, quote, cues, shift, shift_date, awaits_review } = mention;
  const said = { artifact_id, class: mention.class, title, quote, cues, shift, shift_date };
  return { id, item_id, role, awaits_review, ...said, outcome: outcomeOf(mention, engine) };
}
