import { expect, test } from 'vitest';
import { openSite, type Site } from '../support/site.ts';

const sites = [{ name: 'nord' }];

test.for<[string, (site: Site) => Promise<unknown>, boolean]>([
  ['is offered on an empty data folder', async () => {}, true],
  ['goes on once it has added a site', (site) => site.api.settings.change({ sites, first_run: 'begun' }), true],
  ['is not offered after it was skipped', (site) => site.api.firstRun.end(), false],
  ['is not offered where there is a site', (site) => site.api.settings.change({ sites }), false],
  ['is not offered where there is a transcript', (site) => site.deposit(['Hello.']), false],
  ['is not offered where something has run', (site) => site.enableEvaluation().then(() => site.run()), false],
])('the first run %s', async ([, happen, isDue]) => {
  const site = await openSite();
  await happen(site);
  expect(await site.api.firstRun.isDue()).toBe(isDue);
});
