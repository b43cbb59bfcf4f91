import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixtures.ts';
import { serveJson } from './json-server.ts';

test('data is backed up, changed, restored and exported, and the trail tells of it', async ({ app, page }) => {
  const dialog = page.getByRole('dialog');
  await app.seed((site) => site.api.settings.change({ backup_daily: false, sites: [{ name: 'nord' }] }));
  // Stands in for the desktop app's preload.
  await page.addInitScript((folder) => {
    let starts = false;
    window.shiftscribe = {
      chooseFolder: async () => folder,
      startsAtLogin: async () => starts,
      setStartsAtLogin: async (enabled) => void (starts = enabled),
    };
  }, app.warehouse.folder);
  await app.open('/settings/data');
  await page.getByRole('button', { name: 'Back up now' }).click();
  await expect(page.getByText('On request')).toBeVisible();
  await page.getByLabel('Transcripts').selectOption('90 days');
  await dialog.getByRole('button', { name: 'Keep for 90 days' }).click();
  await expect(page.getByLabel('Transcripts')).toHaveValue('90');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Restore', exact: true }).click();
  app.isDown = true;
  await Promise.all([page.waitForEvent('load'), dialog.getByRole('button', { name: 'Restore' }).click()]);
  app.isDown = false;
  await expect(page.getByLabel('Transcripts')).toHaveValue('');

  await page.getByRole('button', { name: 'Export everything' }).click();
  await dialog.getByRole('textbox').fill(join(app.folder, 'export'));
  await page.keyboard.press('Enter');
  await expect(page.getByText(/files are in/)).toBeVisible();
  expect(existsSync(join(app.folder, 'export', 'findings.csv'))).toBe(true);

  await page.getByRole('tab', { name: 'Sites' }).click();
  await page.getByRole('button', { name: 'Change' }).click();
  await dialog.getByText('Vocabulary and watched folder').click();
  await dialog.getByLabel('Vocabulary').fill('Krones\n\nKHS 12 \nKrones');
  await dialog.getByRole('button', { name: 'Choose' }).click();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText(`2 words in its vocabulary · Watches ${app.warehouse.folder}`)).toBeVisible();

  await page.getByRole('tab', { name: 'General' }).click();
  await page.getByRole('switch', { name: 'Start Shiftscribe' }).press('Space');
  await expect(page.getByRole('switch', { name: 'Start Shiftscribe' })).toBeChecked();

  await page.getByRole('tab', { name: 'Audit trail' }).click();
  await expect(page.getByRole('cell', { name: 'Restored a backup' })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export as CSV').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('backup.restored');
});

test('a language model is found and tested, and the checks name what is missing', async ({ app, page }) => {
  const answer = { choices: [{ message: { content: JSON.stringify({ findings: [] }) } }] };
  const mock = await serveJson((path) => (path === '/v1/models' ? { data: [{ id: 'small' }] } : answer));
  app.env.SHIFTSCRIBE_MODELS = join(app.folder, 'models');
  app.env.PULSE_SERVER = `unix:${join(app.folder, 'no-sound')}`;
  const dialog = page.getByRole('dialog');
  await app.open('/settings/models');
  await page.getByRole('button', { name: 'Set one up' }).click();
  // Only typed: nothing is sent to it.
  await dialog.getByLabel('Address').fill('https://models.invalid/v1');
  await expect(dialog).toContainText('Whole transcripts, with any names in them, are sent to models.invalid');
  await dialog.getByLabel('Address').fill(`${mock.url}/v1`);
  await expect(dialog).toContainText('This address is on this computer');
  await dialog.getByRole('button', { name: 'List its models' }).click();
  await dialog.getByRole('button', { name: 'Test it' }).click();
  await expect(dialog).toContainText('It answered, but missed the hazard');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('button', { name: 'Stop using it' })).toBeVisible();
  expect((await app.api.settings.get.query()).language_model?.model).toBe('small');

  await page.getByRole('tab', { name: 'General' }).click();
  await page.getByLabel('Theme', { exact: true }).selectOption('Dark');
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  await page.getByRole('tab', { name: 'Checks' }).click();
  await page.getByRole('button', { name: 'Check now' }).click();
  await expect(page.getByText('Not working')).toHaveCount(2);
});

test('a recording is corrected, held and erased from its page, with a receipt', async ({ app, page }) => {
  const dialog = page.getByRole('dialog');
  const choose = async (name: string) => {
    await page.getByRole('button', { name: 'Manage this recording' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  const { id } = await app.seed((site) => site.deposit(['The guard on press 2 is off.']));
  await app.open(`/transcripts/${id}`);
  await choose('Correct site or shift');
  await dialog.getByLabel('Shift').fill('night');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('night');

  for (const name of ['Place a legal hold', 'Lift the hold']) {
    await choose(name);
    await dialog.getByRole('button', { name }).click();
    await expect(dialog).toBeHidden();
  }
  await choose('Erase');
  await expect(dialog).toContainText('Copies that Shiftscribe cannot erase');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Erase for good' }).click();
  await expect(page.getByText('Erased by')).toBeVisible();
  await expect(page.getByText(/The original file.*handover\.vtt/)).toBeVisible();
  await page.reload();
  await expect(page.getByText('The original file')).not.toContainText('handover.vtt');
  expect((await app.api.artifacts.search.query({ q: 'guard' })).items).toEqual([]);
});
