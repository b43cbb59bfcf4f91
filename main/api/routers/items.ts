import { z } from 'zod';
import { CLASSES, TOPICS } from '../../analyst/analysis.ts';
import { MAX_LABEL_LENGTH, siteKey } from '../../base/labels.ts';
import { joinItem } from '../../custody/join.ts';
import { joinableItems, lookalikeOf } from '../../items/lookalike.ts';
import { type ItemView, itemDetail, itemViews } from '../item-views.ts';
import { anyone, byId, reviewer, router } from '../procedures.ts';
import { findingView } from '../views.ts';

const name = z.string().trim().min(1).max(MAX_LABEL_LENGTH);

/** How many of the items that have ended are listed. */
const ENDED_ITEMS = 500;

function urgency({ risk, unreviewed, unconfirmed, overdue }: ItemView): number {
  return 4 * Number(!!risk) + 2 * Number(unreviewed || unconfirmed.length > 0) + Number(overdue);
}

export const items = router({
  /** Open items come hazards first, then the oldest. Those that have ended come latest first. */
  list: anyone
    .input(z.object({ site: z.string().transform(siteKey).optional(), ended: z.boolean().default(false) }).prefault({}))
    .query(({ ctx: { engine }, input }) => {
      const site = input.site || undefined;
      if (input.ended) return itemViews(engine, engine.items.ended({ site, limit: ENDED_ITEMS }));
      return itemViews(engine, engine.items.inState('open', site)).sort((a, b) => urgency(b) - urgency(a));
    }),

  get: anyone.input(byId).query(({ ctx, input }) => itemDetail(ctx.engine, input.id)),

  /** The site's other items that have not ended, those that wait in Attention too. */
  joinable: anyone
    .input(byId)
    .query(({ ctx: { engine }, input: { id } }) =>
      itemViews(engine, joinableItems(engine.items, engine.items.get(id))),
    ),

  assign: reviewer
    .input(
      byId.extend({
        owner: name.nullish(),
        due_date: z.iso.date('must be a date such as 2027-03-01').nullish(),
        due_shift: name.nullish(),
      }),
    )
    .mutation(({ ctx: { engine, actor }, input: { id, ...changes } }) => {
      engine.upkeep.assign(id, changes, actor);
      return itemDetail(engine, id);
    }),

  comment: reviewer
    .input(byId.extend({ text: z.string().trim().min(1).max(2000) }))
    .mutation(async ({ ctx: { engine, actor }, input: { id, text } }) => {
      await engine.upkeep.comment(id, text, actor);
      return itemDetail(engine, id);
    }),

  confirm: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.upkeep.confirm(id, actor);
    return itemDetail(engine, id);
  }),

  close: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.upkeep.close(id, actor);
    return itemDetail(engine, id);
  }),

  reopen: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.upkeep.reopen(id, actor);
    return itemDetail(engine, id);
  }),
});

/** Each takes a finding's id, and each change returns the finding with its `matter`. */
export const findings = router({
  /** Another item that may be the same matter, with the input for `join`, or null. */
  lookalike: anyone.input(byId).query(({ ctx: { engine }, input: { id } }) => {
    const found = lookalikeOf(engine, engine.findings.get(id));
    return found ? { ...itemViews(engine, [found.item])[0]!, join: found.join } : null;
  }),

  raise: reviewer
    .input(
      z.object({
        transcript_id: z.string(),
        cues: z.array(z.int().min(1)).min(1).max(50),
        class: z.enum(['action', 'suggestion']),
        topic: z.enum(TOPICS),
        title: z.string().trim().max(200).optional(),
      }),
    )
    .mutation(async ({ ctx: { engine, actor }, input }) =>
      findingView(engine, await engine.review.raiseMissed(input, actor)),
    ),

  reclassify: reviewer
    .input(byId.extend({ class: z.enum(CLASSES), topic: z.enum(TOPICS).optional() }))
    .mutation(({ ctx: { engine, actor }, input: { id, ...changes } }) => {
      engine.review.reclassify(id, changes, actor);
      return findingView(engine, engine.findings.get(id));
    }),

  join: reviewer
    .input(byId.extend({ item_id: z.string() }))
    .mutation(({ ctx: { engine, actor }, input: { id, item_id } }) => {
      joinItem(engine, id, item_id, actor);
      return findingView(engine, engine.findings.get(id));
    }),

  split: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.review.split(id, actor);
    return findingView(engine, engine.findings.get(id));
  }),
});
