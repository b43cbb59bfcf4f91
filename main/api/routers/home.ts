import { z } from 'zod';
import { siteKey } from '../../base/labels.ts';
import type { Engine } from '../../engine.ts';
import { handoverShift, type ShiftSpan, shiftsAround } from '../../settings/shifts.ts';
import type { HandoverLabels } from '../handover.ts';
import { anyone, router } from '../procedures.ts';

function hasHandover({ artifacts, runs }: Engine, site: string, { name: shift, date }: ShiftSpan): boolean {
  const labels = { site, shift, shift_date: date };
  return (
    artifacts.index.search({ kinds: ['transcript'], labels, limit: 1 }).items.length > 0 ||
    runs
      .inState('running')
      .some(({ trigger_event: { payload } }) => siteKey(String(payload.site)) === site && payload.shift === shift)
  );
}

/** When the first site was set up. No handover is owed for a shift that ended before. */
function setUpAt({ db }: Engine): Date {
  const sql = `SELECT at FROM audit WHERE event = 'settings.changed' AND subject LIKE '%sites%' ORDER BY seq LIMIT 1`;
  return new Date(db.value<string>(sql) ?? 0);
}

export const home = router({
  /** What a handover given now is most likely filed under: by the site's settings, and else as the last one was. */
  labels: anyone
    .input(z.object({ site: z.string().optional() }))
    .query(({ ctx: { engine }, input }): HandoverLabels => {
      const { last_labels, sites } = engine.settings.values;
      const name = input.site ?? last_labels?.site ?? sites[0]?.name ?? '';
      const site = engine.settings.site(name);
      // One site's consent basis is never offered for another.
      const last = last_labels && siteKey(last_labels.site) === siteKey(name) ? last_labels : undefined;
      return {
        site: name,
        shift: handoverShift(site, engine.clock())?.name ?? last?.shift ?? '',
        consent_basis: site?.consent_basis || (last?.consent_basis ?? ''),
      };
    }),

  /** Each site whose last shift ended with no handover. Shifts have no weekdays, so earlier ones may have been days off. */
  missingHandovers: anyone.query(({ ctx: { engine } }) => {
    const now = engine.clock();
    return engine.settings.values.sites.flatMap((site) => {
      const ended = shiftsAround(site, now).findLast(({ end }) => end <= now);
      if (!ended || ended.end < setUpAt(engine) || hasHandover(engine, site.name, ended)) return [];
      return [{ site: site.name, shift: ended.name, shift_date: ended.date, ended_at: ended.end.toISOString() }];
    });
  }),
});
