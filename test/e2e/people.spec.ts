import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures.ts';

async function typePin(page: Page, pin: string) {
  const prompt = page.getByRole('dialog').filter({ has: page.getByRole('button', { name: 'Sign in' }) });
  await prompt.getByLabel(/^PIN/).fill(pin);
  await page.keyboard.press('Enter');
}

test('a call that needs a PIN asks for it, and is then made under that name', async ({ app, page }) => {
  await app.seed(async (site) => {
    await site.enableEvaluation();
    await site.api.people.add({ name: 'Anna', role: 'administrator', pin: '4711' });
  });
  await app.open('/settings/people');
  await page.getByRole('button', { name: 'Add a person' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Jonas');
  await page.getByPlaceholder('4 to 12 digits').fill('0815');
  await page.getByLabel('PIN again').fill('0815');
  await page.getByRole('button', { name: 'Save' }).click();
  await typePin(page, '0000');
  await expect(page.getByText('Wrong PIN')).toBeVisible();
  await expectAccessible(page);
  await typePin(page, '4711');
  await expect(page.getByRole('region', { name: 'People' })).toContainText('JonasReviewer');

  await page.getByRole('button', { name: 'Anna' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByRole('link', { name: 'Flows' }).click();
  await page.getByRole('button', { name: 'Run now' }).click();
  await page.getByRole('dialog').getByText('Jonas').click();
  await expect(page.getByLabel('PIN')).toBeFocused();
  await typePin(page, '0815');
  await expect(page.getByText('Started by Jonas')).toBeVisible();

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('tab', { name: 'Audit trail' }).click();
  await expect(page.getByText('Only administrators can see this')).toBeVisible();
  await page.getByRole('tab', { name: 'Data' }).click();
  await page.getByRole('button', { name: 'Back up now' }).click();
  await page.getByRole('dialog', { name: 'This needs an administrator' }).getByText('Cancel').click();
  await expect(page.getByText('Nothing was changed, since no administrator signed in')).toBeVisible();
});
