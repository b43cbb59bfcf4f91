import { DAY } from '../../main/base/clock.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

test('Home tells of a missing handover and what needs attention, and leads to that row', async ({ app, page }) => {
  await app.seed(
    async (site) => {
      await site.api.settings.change({
        sites: [{ name: 'sued', shifts: [{ name: 'day', start: '06:00', end: '18:00' }] }],
      });
      site.pass(DAY);
      await site.deposit(['suggestion process: Count stock on Fridays', 'action safety: The guard is off']);
      await site.enableEvaluation();
      await site.run();
    },
    { ago: DAY },
  );
  await app.open('/');
  await expect(page.getByText(/No handover from sued · day/)).toBeVisible();
  await expect(page.getByText(/Next evaluation: /)).toBeVisible();
  const rows = page.getByRole('region', { name: 'Needs attention' }).getByRole('link');
  await expect(rows).toHaveText([/guard is off/, /Count stock/]);
  await expectAccessible(page);

  await rows.last().click();
  await expect(page.getByRole('heading', { name: 'Count stock on Fridays' })).toBeVisible();
  await page.keyboard.press('a');
  await page.getByRole('link', { name: 'Home' }).click();
  await expect(rows).toHaveText([/guard is off/]);
  await expect
    .poll(async () => (await app.api.attention.history.query({})).items)
    .toMatchObject([{ decision: 'accepted' }]);
});
