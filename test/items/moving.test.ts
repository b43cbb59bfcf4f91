import { expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { openWebhook } from '../ticket-mcp/receivers.ts';
import { GUARD, openPlant } from './support.ts';

/** The guard is reported at nord by mistake, where someone works on its item, and then at sued. */
async function reportedAtBoth(labels = {}, lines = [`${GUARD}, still`]) {
  const plant = await openPlant({ tickets: true });
  const { transcript } = await plant.handover([GUARD]);
  const { id } = (await plant.api.items.list())[0]!;
  await plant.api.items.confirm({ id });
  await plant.api.items.assign({ id, owner: 'Fitter', due_date: '2031-05-06' });
  await plant.api.items.comment({ id, text: 'Part is ordered' });
  await plant.handover(lines, { site: 'sued', ...labels });
  const [theirs] = await plant.api.items.list({ site: 'sued' });
  return Object.assign(plant, {
    ours: { id },
    theirs: { id: theirs!.id },
    move: () => plant.api.custody.relabel({ id: transcript.id, site: 'sued' }),
    async approveAt(site: string) {
      const approvals = await plant.attention('approval');
      await plant.api.attention.approve({ id: approvals.find(({ finding }) => finding.site === site).id });
      await plant.engine.idle();
    },
    async onlyItem() {
      const open = await plant.api.items.list();
      expect(open).toMatchObject([{ site: 'sued' }]);
      return plant.api.items.get(open[0]!);
    },
    filed: () => plant.warehouse.calls('create_task'),
  });
}

const ENTERED = { owner: 'Fitter', due_date: '2031-05-06', comments: [{ text: 'Part is ordered' }] };

test('a confirmed item joins the same matter at its new site with what was entered, and one ticket is filed', async () => {
  const plant = await reportedAtBoth();
  const { acknowledged } = await plant.api.sheet.acknowledge({ site: 'nord', name: 'Early lead' });
  await plant.move();
  expect(await plant.onlyItem()).toMatchObject({ ...ENTERED, shifts: 2 });
  await plant.approveAll();
  expect(plant.filed()).toMatchObject([{ site: 'sued' }]);
  expect((await plant.api.sheet.get(acknowledged!)).sections[0]!.lines).toMatchObject([{ comment: 'Part is ordered' }]);
});

test('where both items have an owner, a comment keeps the assignment that gave way', async () => {
  const plant = await reportedAtBoth();
  await plant.approveAt('sued');
  await plant.move();
  await plant.approveAll();
  expect(plant.filed()).toMatchObject([{ site: 'sued' }]);
  expect(await plant.onlyItem()).toMatchObject({
    owner: 'reviewer',
    comments: [{ text: 'Part is ordered' }, { text: expect.stringMatching(/Fitter.*2031-05-06/) }],
  });
});

test("an item that brings its ticket along takes the place of the new site's approval", async () => {
  const plant = await reportedAtBoth();
  await plant.approveAt('nord');
  expect(await plant.move()).toMatchObject({ actions_sent: 1 });
  expect(await plant.api.attention.list()).toEqual([]);
  expect(await plant.onlyItem()).toMatchObject({ ticket: { detail: 'TASK-17' } });
});

test('an approved action that has not gone out is withdrawn where the new site has the ticket', async () => {
  const plant = await reportedAtBoth();
  await plant.approveAt('sued');
  await plant.api.rules.add({ tool: 'tickets/create_task', effect: 'deny', priority: 1 } as any);
  await plant.approveAt('nord');
  expect(await plant.attention('delivery')).toHaveLength(1);
  await plant.move();
  expect(await plant.api.attention.list()).toEqual([]);
  expect(await plant.onlyItem()).toMatchObject({ ticket: { state: 'sent' } });
});

test.each(['ours', 'theirs'] as const)('with %s closed, the matter still gets one ticket', async (closed) => {
  const plant = await reportedAtBoth();
  await plant.api.items.close(plant[closed]);
  await plant.move();
  await plant.handover([`${GUARD}, a third time`], { site: 'sued' });
  await plant.approveAll();
  expect(plant.filed()).toHaveLength(1);
  expect(await plant.onlyItem()).toMatchObject(plant[closed === 'ours' ? 'theirs' : 'ours']);
  expect(await plant.api.items.get(plant.ours)).toMatchObject({ ...ENTERED, site: 'sued' });
});

test('what was entered is kept when the recording was also stored under the right labels', async () => {
  const plant = await reportedAtBoth({ shift: 'shift 1' }, [GUARD]);
  await plant.move();
  await plant.approveAll();
  expect(plant.filed()).toHaveLength(1);
  expect(await plant.onlyItem()).toMatchObject(ENTERED);
});

test('an unreviewed hazard keeps a due date that was set, and is not reported again after the move', async () => {
  const [plant, hook] = await Promise.all([openPlant(), openWebhook()]);
  await plant.api.tickets.setUp({ destination: hook.destination, report_hazards_after_hours: 1 });
  const { transcript } = await plant.handover([GUARD]);
  await plant.api.items.assign({ id: (await plant.api.items.list())[0]!.id, due_date: '2031-05-06' });
  plant.pass(HOUR);
  await plant.catchUp();
  await plant.handover([`${GUARD}, still`], { site: 'sued' });
  await plant.api.custody.relabel({ id: transcript.id, site: 'sued' });
  plant.pass(HOUR);
  await plant.catchUp();
  expect(hook.posts).toHaveLength(1);
  const [item] = await plant.api.items.list();
  expect(JSON.stringify(await plant.api.items.get(item!))).toContain('2031-05-06');
});
