import { expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { GUARD, LEVELLER, openPlant } from '../items/support.ts';
import { openSite } from '../support/site.ts';
import { decideAll, record, siteWithTickets, tickets } from './support.ts';

test('children, names, the index, findings, items and pending approvals move with it', async () => {
  const site = await siteWithTickets();
  const { id } = await record(site, [GUARD]);
  await site.run();
  await site.api.custody.relabel({ id, site: 'Sued ', shift: 'night' });

  const namesAt = async (labels: Record<string, string>) =>
    (await site.api.artifacts.search({ labels })).items.map(({ name }) => name);
  expect(await namesAt({ site: 'nord' })).toEqual([]);
  expect(await namesAt({ site: 'sued', shift: 'night' })).toEqual([
    'sued-night.wav',
    'sued-night-summary.md',
    'sued-night.vtt',
  ]);
  expect(await site.api.items.list({ site: 'sued' })).toHaveLength(1);
  expect(await site.attention('approval')).toMatchObject([
    { finding: { site: 'sued' }, context: expect.stringContaining('sued-night.vtt') },
  ]);
  await decideAll(site);
  expect(tickets(site)).toMatchObject([{ site: 'sued', body: expect.stringContaining('Site sued, shift night') }]);
  expect(await site.api.custody.relabel({ id, shift: 'early' })).toMatchObject({ actions_sent: 1 });
});

test("the new site's flow picks it up if nothing has evaluated it, however long ago it was stored", async () => {
  const site = await openSite();
  await site.enableEvaluation({ site: 'sued' });
  const { id } = await site.deposit([GUARD]);
  site.pass(20 * DAY);
  await site.catchUp();
  await site.api.custody.relabel({ id, site: 'sued' });
  await site.engine.idle();
  expect(await site.attention('question')).toMatchObject([{ items: [{ finding: { site: 'sued' } }] }]);
});

test.each(['before', 'after'])(
  'a copy stored under the right labels %s it is moved files no second ticket',
  async (when) => {
    const site = await siteWithTickets();
    const { id } = await site.deposit([LEVELLER]);
    const run = await site.run();
    if (when === 'after') await site.api.custody.relabel({ id, site: 'sued' });
    await site.deposit([LEVELLER], { site: 'sued' });
    await site.run();
    if (when === 'before') await site.api.custody.relabel({ id, site: 'sued' });

    await decideAll(site);
    expect(tickets(site)).toMatchObject([{ site: 'sued' }]);
    expect(await site.api.items.list()).toMatchObject([{ site: 'sued' }]);
    expect(await site.settled(run)).toMatchObject({ state: 'succeeded' });
  },
);

test('a finding that had joined a matter of the wrong site leaves it, and stays in view', async () => {
  const plant = await openPlant();
  await plant.handover([GUARD]);
  const { transcript } = await plant.handover([GUARD, 'Nothing else.']);
  await plant.api.custody.relabel({ id: transcript.id, site: 'sued' });
  expect((await plant.api.items.list()).map(({ site }) => site).sort()).toEqual(['nord', 'sued']);
});

test('an approved action that has not gone out waits for a person, since its arguments are wrong', async () => {
  const site = await siteWithTickets();
  const { id } = await site.deposit([LEVELLER]);
  await site.run();
  site.warehouse.behave({ down: true });
  await decideAll(site);
  await site.api.custody.relabel({ id, site: 'sued' });
  site.warehouse.behave({});
  await site.catchUp();
  expect(await site.attention('delivery')).toMatchObject([{ state: 'stale' }]);
  expect(tickets(site)).toEqual([]);
});

test('a label that is missing or too long is refused', async () => {
  const site = await openSite();
  const { id } = await site.deposit([GUARD]);
  await expect(site.api.custody.relabel({ id })).rejects.toThrow('invalid_request');
  await expect(site.api.custody.relabel({ id, site: 'x'.repeat(129) })).rejects.toThrow('artifact_labels_invalid');
});
