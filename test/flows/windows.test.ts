import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../main/base/clock.ts';
import { dueTimes } from '../../main/flows/cron.ts';
import { EVALUATION, openSite, type Site } from '../support/site.ts';

const FLOWS = [EVALUATION, `${EVALUATION}-2`];
const UNTIL_SUMMER_TIME = Date.parse('2027-03-27T22:30:00Z') - Date.parse('2027-03-01T09:30:00Z');

const slug = fc.constantFrom(...FLOWS);
const event = fc.oneof(
  { weight: 4, arbitrary: fc.constant({ kind: 'deposit' }) },
  { weight: 3, arbitrary: fc.constant({ kind: 'tick' }) },
  {
    weight: 3,
    arbitrary: fc.record({
      kind: fc.constant('pass'),
      time: fc.constantFrom(1, 30 * MINUTE, HOUR, 9 * DAY, -1, -3 * HOUR, -400 * DAY),
    }),
  },
  fc.constant({ kind: 'deposit as the window closes' }),
  fc.constant({ kind: 'restart' }),
  fc.record({ kind: fc.constant('run now'), slug }),
  fc.record({ kind: fc.constant('grant'), slug, granted: fc.boolean() }),
  fc.record({ kind: fc.constant('reschedule'), slug, expr: fc.constantFrom('0 * * * *', '30 2 * * *', '*/5 * * * *') }),
  fc.constant({ kind: 'retry' }),
);

async function play(site: Site, happening: any, deposit: () => Promise<unknown>) {
  const { api, engine } = site;
  if (happening.kind === 'deposit') await deposit();
  if (happening.kind === 'pass') site.pass(happening.time);
  if (happening.kind === 'tick') await site.catchUp();
  if (happening.kind === 'restart') await site.restart();
  if (happening.kind === 'run now') await api.runs.start({ flow: happening.slug });
  if (happening.kind === 'grant') await api.flows.grantAccountScope(happening);
  if (happening.kind === 'retry') for (const { id } of engine.runs.inState('failed')) await api.runs.retry({ id });
  if (happening.kind === 'deposit as the window closes') {
    engine.catchUp();
    await deposit();
  }
  if (happening.kind === 'reschedule') {
    const definition = await api.flows.definition(happening);
    Object.assign(definition.schedule_config!, { expr: happening.expr, timezone: 'Europe/Berlin' });
    await api.flows.edit({ slug: happening.slug, definition });
  }
}

test('through sleep, summer time, a clock set back, edits and failures, each flow evaluates each transcript once', async () => {
  const property = fc.asyncProperty(fc.array(event, { minLength: 10, maxLength: 30 }), async (events) => {
    const site = await openSite();
    site.pass(UNTIL_SUMMER_TIME);
    await site.api.flows.copy({ slug: EVALUATION });
    for (const flow of FLOWS) await site.enableEvaluation({ slug: flow });
    const ids: string[] = [];
    // Each at a site of its own, so that none is the same matter as another.
    const deposit = async () =>
      ids.push((await site.deposit(['suggestion process: Move the count'], { site: `site-${ids.length}` })).id);
    for (const happening of events) await play(site, happening, deposit);

    for (const flow of FLOWS) await site.api.flows.grantAccountScope({ slug: flow, granted: true });
    for (let day = 0; day < 2; day++) {
      await site.catchUp();
      site.pass(DAY + HOUR);
    }
    await site.catchUp();
    for (const { id } of site.engine.runs.inState('waiting')) await site.api.runs.cancel({ id });
    await site.engine.idle();

    const { db, runs, flows, artifacts } = site.engine;
    expect(db.values('SELECT href FROM request_items').sort((a: any, b: any) => a.localeCompare(b))).toEqual(
      ids.toSorted((a, b) => a.localeCompare(b)).map((id) => `shiftscribe://artifacts/${id}#cue-1`),
    );
    for (const flow of FLOWS) {
      const done = runs
        .list({ flowId: flows.get(flow).id, limit: 500 })
        .filter(({ result }) => result!.report_artifact_id);
      const reported = done.flatMap(({ result }) => site.text(result!.report_artifact_id).match(/^## .*/gm) ?? []);
      expect(reported).toHaveLength(ids.length);
      for (const id of ids) {
        const { from, to } = done.find(({ result }) => site.text(result!.report_artifact_id).includes(id))!.result!
          .window as any;
        expect(from <= artifacts.get(id).created_at && artifacts.get(id).created_at < to).toBe(true);
      }
    }
    await site.engine.close();
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 25) });
});

test('each window starts where the last one ended, and a long sleep makes one run', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  for (const time of [30 * MINUTE + 40, HOUR, 3 * DAY + 10 * MINUTE]) {
    site.pass(time);
    await site.catchUp();
    await site.catchUp();
  }
  expect((await site.api.runs.list({})).map(({ trigger_event }) => trigger_event.payload.window).reverse()).toEqual([
    { from: '2027-02-22T09:30:00.000Z', to: '2027-03-01T10:00:00.000Z' },
    { from: '2027-03-01T10:00:00.000Z', to: '2027-03-01T11:00:00.000Z' },
    { from: '2027-03-01T11:00:00.000Z', to: '2027-03-04T11:10:00.040Z' },
  ]);
});

test('a schedule in the hour that summer time skips still comes due that day', () => {
  const [due] = dueTimes({ expr: '30 2 * * *', timezone: 'Europe/Berlin' }, new Date('2027-03-27T12:00:00Z'), 1);
  expect(due).toMatch(/^2027-03-28/);
});

test('a scheduled run that fails is in Attention once, until a later one succeeds', async () => {
  const site = await openSite();
  await site.api.flows.enable({ slug: EVALUATION, scope: 'account' });
  for (let hour = 0; hour < 3; hour++) {
    site.pass(HOUR);
    await site.catchUp();
  }
  expect(await site.api.attention.list()).toMatchObject([
    { type: 'failure', run: { error: { code: 'account_scope_not_granted' } } },
  ]);
  await site.enableEvaluation();
  await site.run();
  expect(await site.api.attention.list()).toEqual([]);
});

test.for(['every hour', '0 * * * * *', '61 * * * *'])('the schedule "%s" is refused', async (expr) => {
  const site = await openSite();
  const definition = await site.api.flows.definition({ slug: EVALUATION });
  definition.schedule_config!.expr = expr;
  await expect(site.api.flows.edit({ slug: EVALUATION, definition })).rejects.toThrow('five-field cron expression');
});
