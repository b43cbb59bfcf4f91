import { expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { openSite } from '../support/site.ts';

async function siteWithApproval() {
  const site = await openSite();
  await site.enableEvaluation({ tickets: true });
  await site.deposit(['action equipment: Dock 4 leveller sticks']);
  await site.run();
  const [approval] = await site.attention('approval');
  return { site, approval, delivery: async () => (await site.attention('delivery'))[0] };
}

test('an approval given while its server is down leaves a report, and goes out once when the server is back', async () => {
  const { site, approval, delivery } = await siteWithApproval();
  site.warehouse.behave({ down: true });
  const run = await site.settled(await site.api.attention.approve(approval));
  expect(site.text(run.result!.report_artifact_id)).toContain('waiting for its server');
  await site.restart();
  await site.catchUp();
  expect(await delivery()).toMatchObject({ state: 'waiting', detail: expect.stringContaining('could not be reached') });
  site.warehouse.behave({});
  await Promise.all([site.catchUp(), site.catchUp()]);
  await site.catchUp();
  expect(site.warehouse.calls()).toHaveLength(1);
  expect(await site.api.attention.list()).toEqual([]);
});

test('a waiting action can be withdrawn', async () => {
  const { site, approval, delivery } = await siteWithApproval();
  site.warehouse.behave({ down: true });
  await site.settled(await site.api.attention.approve(approval));
  await site.api.attention.deny(await delivery());
  site.warehouse.behave({});
  await site.catchUp();
  expect([site.warehouse.calls(), await site.api.attention.list()]).toEqual([[], []]);
});

test('after a day of waiting it is sent only once it has been confirmed again', async () => {
  const { site, approval, delivery } = await siteWithApproval();
  site.warehouse.behave({ down: true });
  await site.settled(await site.api.attention.approve(approval));
  site.warehouse.behave({});
  site.pass(DAY);
  await site.catchUp();
  expect([(await delivery()).state, site.warehouse.calls()]).toEqual(['stale', []]);
  await site.settled(await site.api.attention.approve(await delivery()));
  expect(site.warehouse.calls()).toHaveLength(1);
});

test.for([
  ['crash', 'unknown'],
  ['refuse', 'refused'],
] as const)(
  'when the server answers a call with a %s, a person is asked and nothing is resent',
  async ([onTask, state]) => {
    const { site, approval, delivery } = await siteWithApproval();
    site.warehouse.behave({ onTask });
    await site.settled(await site.api.attention.approve(approval));
    site.warehouse.behave({});
    await site.restart();
    await site.catchUp();
    expect((await delivery()).state).toBe(state);
    await expect(site.api.attention.approve(approval)).rejects.toThrow('already_decided');
    expect(site.warehouse.calls()).toHaveLength(1);
  },
);

test('edited arguments are checked against the schema, and are what is sent', async () => {
  const { site, approval } = await siteWithApproval();
  await expect(site.api.attention.approve({ id: approval.id, arguments: { site: 'nord' } })).rejects.toThrow(
    'required property',
  );
  const edited = { ...approval.call.arguments, title: 'Dock 4: leveller' };
  await site.settled(await site.api.attention.approve({ id: approval.id, arguments: edited }));
  expect(site.warehouse.calls()).toEqual([{ tool: 'create_task', ...edited }]);
});

test('two reviewers deciding at once leave one decision', async () => {
  const { site, approval } = await siteWithApproval();
  const { approve, deny } = site.api.attention;
  const outcomes = await Promise.allSettled([approve(approval), approve(approval), deny(approval)]);
  await site.engine.idle();
  const [winner, ...others] = outcomes.flatMap(({ status }, index) => (status === 'fulfilled' ? [index] : []));
  expect(others).toEqual([]);
  expect(site.warehouse.calls()).toHaveLength(winner === 2 ? 0 : 1);
});

test.for([
  [DAY - 1, 'approved', 1],
  [DAY, 'expired', 0],
] as const)('an approval %i ms after asking, racing its expiry, leaves it %s', async ([delay, status, calls]) => {
  const { site, approval } = await siteWithApproval();
  site.pass(delay);
  await Promise.allSettled([site.api.attention.approve(approval)]);
  site.pass(1);
  await site.catchUp();
  expect(site.engine.requests.get(approval.id).status).toBe(status);
  expect(site.warehouse.calls()).toHaveLength(calls);
});
