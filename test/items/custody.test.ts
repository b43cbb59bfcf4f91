import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { PRIVATE, traces } from '../custody/support.ts';
import { openWebhook } from '../ticket-mcp/receivers.ts';
import { COUNT, GUARD, LEVELLER, openPlant } from './support.ts';

test('erasure takes the words out of items, comments, versions, hazard reports and frozen sheets', async () => {
  const [plant, hook] = await Promise.all([openPlant(), openWebhook()]);
  await plant.api.tickets.setUp({ destination: hook.destination, report_hazards_after_hours: 1 });
  const { transcript } = await plant.handover(PRIVATE);
  await plant.api.findings.reclassify({ id: (await plant.findings(transcript))[1]!.id, class: 'action' });
  plant.pass(HOUR);
  await plant.catchUp();
  await plant.api.corrections.save({ id: transcript.id, cues: [{ cue: 3, text: 'suggestion other: Zqgossip' }] });
  await plant.api.items.comment({ id: (await plant.api.items.list())[0]!.id, text: 'About Zqhazard' });
  const { acknowledged } = await plant.api.sheet.acknowledge({ site: 'nord', name: 'Early lead' });

  const { beyond_reach } = await plant.api.custody.erase(transcript);
  expect(beyond_reach).toContainEqual(expect.objectContaining({ kind: 'action', where: 'ticket-mcp/create_task' }));
  expect(traces(plant.engine.dataFolder)).toEqual([]);
  expect(await plant.api.items.list()).toEqual([]);
  expect(await plant.api.attention.list()).toEqual([]);
  expect((await plant.api.sheet.get(acknowledged!)).sections[0]!.lines).toMatchObject([
    { title: null, state: 'open', unreviewed: true },
  ]);
});

test('erasing the mention that was being asked about leaves its repeat in view', async () => {
  const plant = await openPlant();
  const { transcript } = await plant.handover([COUNT]);
  await plant.handover([`${COUNT}, please`]);
  await plant.api.custody.erase(transcript);
  expect(await plant.api.items.list()).toMatchObject([
    { title: 'Move the count to Fridays, please', unreviewed: true },
  ]);
});

test('retention keeps the evidence of an item until it is closed', async () => {
  const plant = await openPlant();
  await plant.api.settings.change({ transcript_retention_days: 7 });
  const { transcript } = await plant.handover([GUARD]);
  await plant.decideRows('accept');
  plant.pass(10 * DAY);
  await plant.api.custody.applyRetention();
  await plant.api.items.close((await plant.api.items.list())[0]!);
  await plant.api.custody.applyRetention();
  expect(plant.engine.artifacts.get(transcript.id).availability).toBe('expired');
  expect(await plant.api.items.list({ ended: true })).toEqual([]);
});

test('an item moves with its transcript, and a repeat leaves the matter that stays behind', async () => {
  const plant = await openPlant();
  await plant.handover([LEVELLER]);
  const { transcript } = await plant.handover([COUNT, `${LEVELLER}, still`]);
  await plant.decideRows('accept');
  await plant.api.custody.relabel({ id: transcript.id, site: 'sued' });
  expect(await plant.api.items.list({ site: 'nord' })).toMatchObject([{ title: 'Dock 4 leveller sticks', shifts: 1 }]);
  expect(await plant.api.items.list({ site: 'sued' })).toMatchObject([
    { title: 'Dock 4 leveller sticks, still', unreviewed: true },
    { title: 'Move the count to Fridays', owner: 'reviewer' },
  ]);
});

test.each(['has', 'is asking for'])('a moved action is withdrawn at a site that %s its ticket', async (state) => {
  const plant = await openPlant({ tickets: true });
  await plant.handover([LEVELLER], { site: 'sued' });
  if (state === 'has') await plant.approveAll();
  const { transcript, run } = await plant.handover([LEVELLER]);
  await plant.api.custody.relabel({ id: transcript.id, site: 'sued' });
  await plant.approveAll();
  expect(plant.warehouse.calls('create_task')).toMatchObject([{ site: 'sued' }]);
  expect(await plant.api.items.list()).toMatchObject([{ site: 'sued', shifts: 2, ticket: { detail: 'TASK-17' } }]);
  expect(await plant.settled(run)).toMatchObject({ state: 'succeeded' });
});
