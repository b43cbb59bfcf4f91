import { expect, expectAccessible, test } from './fixtures.ts';

test('language and theme outlast a restart, and a lost engine is announced', async ({ app, page }) => {
  await app.open('/nowhere');
  await expect(page.getByText('There is no such page')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Dark theme' }).click();
  await page.getByRole('button', { name: 'Deutsch' }).click();
  await expect(page.getByRole('link', { name: 'Einstellungen' })).toBeVisible();

  await app.stop();
  await expect(page.getByText('Keine Verbindung zu Shiftscribe')).toBeVisible();

  await app.open('/nowhere');
  await expect(page.getByText('Diese Seite gibt es nicht')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  await expect(page.getByText('Keine Verbindung zu Shiftscribe')).toBeHidden();
});
