import { z } from 'zod';
import { Failure } from '../../base/failure.ts';
import { heldRecordings } from '../../custody/holds.ts';
import { relabel } from '../../custody/relabel.ts';
import { overdue } from '../../custody/retention.ts';
import { stateOf } from '../../custody/state.ts';
import { administrator, anyone, byId, reviewer, router } from '../procedures.ts';

const label = z.string().trim().min(1).optional();

/** An `id` is that of any artifact of a recording. The periods are the `*_retention_days` settings. */
export const custody = router({
  /** `overdue` counts what is past its period and still kept: in use, or waiting for the next hour. */
  status: anyone.query(({ ctx: { engine } }) => ({
    overdue: overdue(engine).length,
    clock_doubted_since: stateOf(engine.db).clock_doubted_since,
    held: heldRecordings(engine.db),
    unfinished_erasures: engine.custody.erasures.unfinished,
  })),

  applyRetention: administrator.mutation(async ({ ctx: { engine } }) => {
    const expired = await engine.custody.applyRetention();
    if (expired !== null) return { expired, kept: overdue(engine).length };
    const hint = 'The clock has leapt by months. If the date is right, confirm it: shiftscribe retention confirm-clock';
    throw new Failure('clock_in_doubt', hint);
  }),

  /** Lets retention go on after the clock has leapt. */
  confirmClock: administrator.mutation(({ ctx }) => ctx.engine.custody.confirmClock(ctx.actor)),

  hold: administrator.input(byId.extend({ held: z.boolean() })).mutation(({ ctx: { engine, actor }, input }) => {
    engine.custody.hold(input.id, input.held, actor);
    return engine.artifacts.get(input.id);
  }),

  /** The receipt that `erase` would give, and whether a hold forbids it. */
  previewErasure: administrator
    .input(byId)
    .query(({ ctx, input }) => ctx.engine.custody.erasures.preview(input.id, ctx.actor)),

  /** Cannot be undone, not by a restore either. */
  erase: administrator.input(byId).mutation(({ ctx, input }) => ctx.engine.custody.erase(input.id, ctx.actor)),

  receipts: administrator.query(({ ctx }) => ctx.engine.custody.erasures.receipts()),

  /** Corrects a recording's site or shift. */
  relabel: reviewer
    .input(byId.extend({ site: label, shift: label }))
    .mutation(({ ctx, input: { id, ...labels } }) => relabel(ctx.engine, id, labels, ctx.actor)),

  /** Everything as plain files, into a new or empty folder on this machine. */
  export: administrator
    .input(z.object({ folder: z.string() }))
    .mutation(({ ctx, input }) => ctx.engine.custody.export(input.folder, ctx.actor)),
});
