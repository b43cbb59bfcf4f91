import type { Page } from '@playwright/test';
import { DAY } from '../../main/base/clock.ts';
import { ensureModels } from '../support/models.ts';
import type { Site } from '../support/workstation.ts';
import type { App } from './app.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const HANDOVER = [
  'Good evening.',
  'suggestion process: Count stock on Fridays',
  'suggestion logistics: Use dock four for returns',
  'Now the serious part.',
  'action safety: The guard on line two is off',
  'suggestion quality: Sample every tenth pallet',
];

async function evaluate(site: Site, lines = HANDOVER, tickets = false) {
  await site.deposit(lines);
  await site.enableEvaluation({ tickets });
  await site.run();
}

const rowsOf = (page: Page) => page.getByRole('list', { name: 'Attention' }).getByRole('listitem');
const detailOf = (page: Page) => page.getByRole('region', { name: 'Details' });
const historyOf = async (app: App) =>
  (await app.api.attention.history.query({})).items.map(({ decision, title }) => `${decision}: ${title}`).sort();

test('hazards come first, one key decides, and an undone decision is never sent', async ({ app, page }) => {
  await app.seed((site) => evaluate(site, HANDOVER, true));
  await app.open('/attention');
  const [rows, detail] = [rowsOf(page), detailOf(page)];
  await expect(rows).toHaveText([/guard on line two/, /Count stock/, /dock four/, /tenth pallet/]);
  await expect(detail).toContainText('Now the serious part.');
  await expectAccessible(page);

  await page.keyboard.press('a');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
  await page.keyboard.press('z');
  await expect(detail.getByRole('heading')).toHaveText('The guard on line two is off');

  await page.keyboard.press('ArrowDown');
  await page.keyboard.down('a');
  await page.keyboard.down('a');
  await page.keyboard.up('a');
  await page.keyboard.press('Shift+ArrowDown');
  await page.getByRole('button', { name: 'Dismiss (2)' }).click();
  await expect(rows).toHaveText([/guard on line two/]);
  await expect
    .poll(() => historyOf(app))
    .toEqual([
      'accepted: Count stock on Fridays',
      'dismissed: Sample every tenth pallet',
      'dismissed: Use dock four for returns',
    ]);
  expect(app.warehouse.calls()).toEqual([]);
});

test('edited arguments are shown as they are sent, and so is the answer', async ({ app, page }) => {
  await ensureModels('minilm');
  await app.seed((site) => evaluate(site, HANDOVER, true));
  await app.open('/attention');
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('title').fill('');
  await page.getByLabel('title').pressSequentially('Guard and door, see kim@example.com');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const title = await detailOf(page).getByRole('definition').first().innerText();
  expect(title).toMatch(/^Guard and [^@]+$/);
  await page.keyboard.press('a');
  await expect(page.getByText('Answer: TASK-17')).toBeVisible();
  expect(app.warehouse.calls()).toMatchObject([{ title, site: 'nord' }]);
  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('tabpanel').getByRole('link')).toContainText([/guard on line two.*TASK-17.*Sent/]);
});

test('a decision is not lost when the page is closed within the time for undoing', async ({ app, page }) => {
  await app.seed(evaluate);
  await app.open('/attention');
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
  await page.reload();
  await expect.poll(() => historyOf(app)).toEqual(['accepted: The guard on line two is off']);
  await expect(rowsOf(page)).toHaveCount(3);
});

test('a PIN is asked for at once, and a decision stays with who made it', async ({ app, page }) => {
  await app.seed(async (site) => {
    await evaluate(site);
    await site.api.people.add({ name: 'Kim', role: 'administrator', pin: '482913' });
  });
  await app.open('/attention');
  await page.getByRole('button', { name: 'Accept' }).click();
  await page.getByRole('dialog').getByLabel('PIN').fill('482913');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
  await page.getByRole('button', { name: 'Kim' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect.poll(async () => (await app.api.attention.history.query({})).items).toMatchObject([{ by: 'Kim' }]);
});

test('filters narrow the list, a repeat shows its past, and a class can be changed', async ({ app, page }) => {
  await app.seed(async (site) => {
    await evaluate(site, ['suggestion process: Count stock on Fridays']);
    await site.api.attention.deny((await site.attention('question'))[0]);
    await site.deposit(HANDOVER, { shift: 'night' });
    await site.deposit(['suggestion equipment: Service the wrapper'], { site: 'sued' });
    await site.run();
  });
  await app.open('/attention');
  await page.getByRole('button', { name: 'All sites' }).click();
  await page.getByRole('menuitem', { name: 'sued' }).click();
  await expect(rowsOf(page)).toHaveText([/Service the wrapper/]);
  await page.getByRole('button', { name: 'Change class' }).click();
  await page.getByRole('radio', { name: 'Information' }).check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText(/The filter hides all/)).toBeVisible();

  await page.getByRole('button', { name: 'sued' }).click();
  await page.getByRole('menuitem', { name: 'All sites' }).click();
  await page.getByRole('button', { name: 'Everything' }).click();
  await page.getByRole('menuitem', { name: 'Process' }).click();
  await expect(rowsOf(page)).toHaveText([/Count stock/]);
  await expect(detailOf(page).getByRole('link', { name: /Count stock/ })).toContainText('Dismissed');
});

test('what expired can be raised again, and a plain question answered', async ({ app, page }) => {
  await app.seed(
    async (site) => {
      await evaluate(site);
      await site.api.flows.enable({ slug: 'audio-transcription-agent' });
      await site.run('audio-transcription-agent', {});
    },
    { ago: 2 * DAY },
  );
  await app.open('/attention');
  await expect(rowsOf(page)).toHaveText([/guard on line two.*4 expired/, /On what basis/]);
  await page.getByRole('button', { name: 'Raise again' }).click();
  await expect(rowsOf(page)).toHaveCount(5);

  await page.getByRole('textbox', { name: 'Consent basis' }).fill('agreement-7');
  await page.keyboard.press('Enter');
  await expect(rowsOf(page).filter({ hasText: 'Which site' })).toBeVisible();
  expect((await app.api.attention.history.query({})).items).toMatchObject([{ answer: 'agreement-7' }]);
});

test('an unanswered action is on no key, and one that waits for its server can be withdrawn', async ({ app, page }) => {
  await app.seed(async (site) => {
    await evaluate(site, ['action safety: The guard is off', 'action equipment: The belt slips'], true);
    const [first, second] = await site.attention('approval');
    site.warehouse.behave({ onTask: 'crash' });
    await site.settled(await site.api.attention.approve(first));
    site.warehouse.behave({ down: true });
    await site.settled(await site.api.attention.approve(second));
  });
  await app.open('/attention');
  await expect(detailOf(page)).toContainText('could file it twice');
  await page.keyboard.press('a');
  await page.getByRole('button', { name: 'It has arrived' }).click();
  await page.getByRole('tab', { name: 'On its way' }).click();
  await expect(rowsOf(page)).toHaveText([/belt slips.*Waiting to be sent/]);
  await page.getByRole('button', { name: 'Withdraw' }).click();
  await expect.poll(() => app.api.attention.list.query()).toEqual([]);
  expect(app.warehouse.calls()).toHaveLength(1);
});
