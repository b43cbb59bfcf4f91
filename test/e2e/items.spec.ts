import { expect, expectAccessible, test } from './fixtures.ts';

const GUARD = 'action safety: The guard on line 2 is off';

test('a wrong join is split off, and the item is assigned and closed', async ({ app, page }) => {
  await app.seed(async (site) => {
    await site.enableEvaluation();
    await site.deposit([GUARD], { shift: 'early' });
    await site.deposit([`${GUARD}, <b>at the other end</b>`]);
    await site.run();
  });
  await app.open('/items');
  const row = page.getByRole('link', { name: /2 shifts running/ });
  await expect(row).toContainText('Also reported: The guard on line 2 is off, <b>at the other end</b>');
  await expectAccessible(page);

  await row.click();
  await expect(page.getByRole('button', { name: 'Close item' })).toBeDisabled();
  await page.getByRole('button', { name: 'Split off' }).click();
  await page.getByRole('button', { name: 'Mark reviewed' }).click();
  await expect(page.getByText('Unreviewed')).toBeHidden();
  await page.getByLabel('Owner').fill('Fitters');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved.')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Close item' }).click();
  await expect(page.getByRole('button', { name: 'Reopen' })).toBeVisible();

  expect(await app.api.items.list.query({ ended: true })).toMatchObject([{ owner: 'Fitters' }]);
  await page.getByRole('link', { name: 'Back' }).click();
  await expect(page.getByRole('link', { name: /at the other end/ })).toBeVisible();
  await page.getByRole('searchbox').fill('pallet');
  await expect(page.getByText('No item matches this filter')).toBeVisible();
});

test('a missed join is made in Attention, and another on the page of an item', async ({ app, page }, testInfo) => {
  await app.seed(
    async (site) => {
      await site.enableEvaluation({ tickets: true });
      await site.deposit([GUARD], { shift: 'early' });
      await site.run();
      await site.api.attention.approve((await site.attention('approval'))[0]);
      await site.deposit([GUARD.replace(': ', ': Perhaps ')]);
      await site.deposit(['suggestion safety: The fence is open'], { shift: 'night' });
      site.pass(1000);
      await site.run();
    },
    { ago: 60_000 },
  );
  await app.open('/attention');
  await page.getByText('Perhaps The guard').first().click();
  const offer = page.getByRole('status').filter({ hasText: 'May be the same as: The guard on line 2 is off' });
  await expect(offer).toContainText('TASK-17');
  await expectAccessible(page);
  await page.screenshot({ path: testInfo.outputPath('attention.png') });
  await offer.getByRole('link').click();
  await expect(page.getByRole('status').getByRole('link', { name: /^Perhaps The guard/ })).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath('item.png') });
  await page.goBack();
  await page.getByText('Perhaps The guard').first().click();
  await offer.getByRole('button', { name: 'Join them' }).click();
  await expect(page.getByText('Perhaps The guard')).toHaveCount(0);

  await page.getByRole('link', { name: 'Open items' }).click();
  await page.getByRole('link', { name: /The fence is open/ }).click();
  await page.getByRole('button', { name: 'Join to another item' }).click();
  await page.getByRole('dialog').getByLabel('The same matter as').fill('guard');
  await page.getByRole('option', { name: 'The guard on line 2 is off' }).click();
  await page.screenshot({ path: testInfo.outputPath('choice.png') });
  await page.getByRole('button', { name: 'Join them' }).click();
  await expect(page.getByRole('heading', { name: 'The guard on line 2 is off' })).toBeVisible();
  await expect(page.getByText('3 shifts running')).toBeVisible();
  expect(await app.api.attention.list.query()).toEqual([]);
  expect(app.warehouse.calls()).toHaveLength(1);
});

test('the sheet is acknowledged by name, marks what comes later, and prints on two pages', async ({ app, page }) => {
  const missed = await app.seed(async (site) => {
    await site.enableEvaluation();
    const matters = (count: number, kind: string) =>
      Array.from(
        { length: count },
        (_, number) => `${kind}: The ${kind} matter at station ${number} needs a look today`,
      );
    const transcript = await site.deposit([
      'info logistics: Forty loads out',
      ...matters(8, 'action safety'),
      ...matters(40, 'action quality'),
    ]);
    await site.run();
    const [{ id, items }] = await site.attention('question');
    await site.api.attention.answer({ id, accept: items.map((row: any) => row.id) });
    await site.engine.idle();
    await site.deposit([GUARD], { shift: 'night' });
    return site.engine.findings.of(transcript.id)[0]!;
  });
  await app.open('/');
  await page.getByRole('link', { name: /8 hazards.*1 not evaluated/ }).click();
  await expect(page.getByText('One recording is not on this sheet')).toBeVisible();
  await expect(page.getByText('and 25 more in Open items')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Acknowledge' }).click();
  await page.getByLabel('Your name').fill('Night lead');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/Acknowledged by Night lead/).first()).toBeVisible();
  await app.api.findings.reclassify.mutate({ id: missed.id, class: 'action', topic: 'safety' });
  await expect(page.getByRole('listitem').filter({ hasText: 'Forty loads out' })).toContainText('Added later');

  const pdf = await page.pdf({ format: 'A4' });
  expect(pdf.toString('latin1').match(/\/Type \/Page\b/g)!.length).toBeLessThanOrEqual(2);
});
