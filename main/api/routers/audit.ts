import { z } from 'zod';
import { timeSchema } from '../../base/clock.ts';
import { administrator, router } from '../procedures.ts';

const filter = z.object({
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  tool_calls: z.boolean().default(false),
});

export const audit = router({
  /** Newest first. */
  list: administrator
    .input(filter.extend({ limit: z.int().min(1).max(1000).default(50), cursor: z.int().optional() }))
    .query(({ ctx, input }) => {
      const entries = ctx.engine.audit.list({ ...input, limit: input.limit + 1 });
      const items = entries.slice(0, input.limit);
      return { items, next_cursor: entries.length > items.length ? (items.at(-1)?.seq ?? null) : null };
    }),

  /** The text of a CSV file. It has findings' titles, so it counts as an export. */
  csv: administrator.input(filter).mutation(({ ctx: { engine, actor }, input }) => {
    engine.audit.record(actor, 'export.written', 'the audit trail, as CSV');
    return engine.audit.csv(input);
  }),
});
