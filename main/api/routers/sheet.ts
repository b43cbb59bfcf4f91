import { z } from 'zod';
import { MAX_LABEL_LENGTH, siteKey } from '../../base/labels.ts';
import { anyone, byId, router } from '../procedures.ts';
import { sheetView } from '../sheet-view.ts';

const bySite = z.object({ site: z.string().max(MAX_LABEL_LENGTH).transform(siteKey) });

export const sheet = router({
  sites: anyone.query(({ ctx }) => ctx.engine.sheets.sites()),

  /** The sheet that the present shift has acknowledged, or else the one to acknowledge. `next` asks for that one anyway. */
  current: anyone
    .input(bySite.extend({ next: z.boolean().default(false) }))
    .query(({ ctx: { engine }, input: { site, next } }) =>
      sheetView(engine, (next ? undefined : engine.sheets.current(site)) ?? engine.sheets.draft(site)),
    ),

  get: anyone.input(byId).query(({ ctx: { engine }, input }) => sheetView(engine, engine.sheets.get(input.id))),

  list: anyone.input(bySite).query(({ ctx, input }) => ctx.engine.sheets.list(input.site, 100)),

  /** An incoming lead need not be a reviewer, so a name is enough. */
  acknowledge: anyone
    .input(bySite.extend({ name: z.string().trim().min(1).max(80), digest: z.string().optional() }))
    .mutation(({ ctx: { engine }, input: { site, name, digest } }) =>
      sheetView(engine, engine.sheets.acknowledge(site, name, digest)),
    ),
});
