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

test('the daily screens are readable in German and the dark theme, with nothing too wide', async ({ app, page }) => {
  const { id } = await app.seed(async (site) => {
    await site.api.settings.change({ language: 'de', theme: 'dark' });
    const transcript = await site.deposit([
      'action safety: Das Schutzgitter fehlt',
      'suggestion process: Freitags zählen',
    ]);
    await site.enableEvaluation();
    await site.run();
    return transcript;
  });
  await app.open('/nowhere');
  const texts = { '/': 'Sicherheit', '/attention': 'Annehmen', [`/transcripts/${id}/1`]: 'Nicht entschieden' };
  for (const [route, text] of Object.entries(texts)) {
    await page.evaluate((hash) => (location.hash = hash), route);
    await expect(page.getByRole('main').getByText(text).first()).toBeVisible();
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    await expectAccessible(page);
  }
});
