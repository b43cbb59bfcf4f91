import { anyone, router } from '../procedures.ts';

export const firstRun = router({
  /** On a data folder where nothing has happened yet, and from then until it is finished or skipped. */
  isDue: anyone.query(({ ctx: { engine } }) => {
    const { first_run, sites } = engine.settings.values;
    if (first_run) return first_run === 'begun';
    return !sites.length && !engine.db.value('SELECT EXISTS (SELECT 1 FROM artifacts) OR EXISTS (SELECT 1 FROM runs)');
  }),

  end: anyone.mutation(({ ctx }) => ctx.engine.settings.change({ first_run: 'ended' })),
});
