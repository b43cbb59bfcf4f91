import { expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { COUNT, GUARD, LEVELLER, openPlant } from '../items/support.ts';
import { openSite } from '../support/site.ts';

const HANDOVER = ['suggestion safety: Guard is off', 'suggestion quality: Labels smear', 'info other: All on plan'];

test('a report can be read while it waits, and shows the decisions as they stand', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  await site.deposit(HANDOVER);
  const { run_id } = await site.run();
  const [{ id, items }] = await site.attention('question');
  await site.api.attention.answer({ id, accept: [items[0].id] });
  await site.engine.idle();
  expect((await site.api.reports.list({})).items).toMatchObject([{ run_id, raised: 2, undecided: 1, transcripts: 1 }]);

  await site.api.attention.answer({ id, dismiss: [items[1].id] });
  await site.engine.idle();
  const [head, ...others] = (await site.api.reports.list({})).items;
  expect([head!.undecided, others]).toEqual([0, []]);
  const { sections } = await site.api.reports.get({ id: head!.document_id! });
  expect(sections[0]!.findings.map(({ outcome }) => outcome?.decision)).toEqual(['accepted', 'dismissed', undefined]);
});

test('a long report comes in pages', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  for (let count = 0; count < 30; count++) await site.deposit([`Handover ${count}.`]);
  const { run_id: id } = await site.run();
  const first = await site.api.reports.get({ id });
  const second = await site.api.reports.get({ id, cursor: first.next_cursor! });
  expect([first.sections.length, second.sections.length, second.next_cursor]).toEqual([25, 5, null]);
});

test('findings are counted by topic, period and site', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  await site.deposit(HANDOVER);
  await site.run();
  site.pass(7 * DAY);
  await site.deposit(['suggestion safety: Oil on the stairs'], { site: 'sued' });
  await site.run();
  const lastTwo = async (input: object) => (await site.api.reports.topics({ period: 'week', ...input })).slice(-2);
  expect(await lastTwo({})).toMatchObject([
    { safety: 1, quality: 1, other: 0 },
    { safety: 1, quality: 0 },
  ]);
  expect(await lastTwo({ site: 'sued' })).toMatchObject([{ safety: 0 }, { safety: 1 }]);
  expect(await lastTwo({ period: 'month' })).toMatchObject([{ safety: 0 }, { safety: 2 }]);
});

test('a matter recurs across its closing, and only for 90 days', async () => {
  const plant = await openPlant();
  await plant.handover([GUARD, LEVELLER, COUNT]);
  await plant.api.items.close((await plant.api.items.list())[0]!);
  await plant.handover([GUARD, LEVELLER]);
  await plant.handover([GUARD]);
  expect(await plant.api.reports.recurring({})).toMatchObject([
    { title: 'The guard on line 2 is off', shifts: 3, state: 'open' },
    { title: 'Dock 4 leveller sticks', shifts: 2 },
  ]);
  expect(await plant.api.reports.recurring({ site: 'sued' })).toEqual([]);
  plant.pass(91 * DAY);
  expect(await plant.api.reports.recurring({})).toEqual([]);
});
