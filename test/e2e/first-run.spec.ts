import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixtures.ts';

test('the first run sets up a site, and ends with a page that says what was chosen', async ({ app, page }) => {
  app.showsFirstRun = true;
  app.env.SHIFTSCRIBE_MODELS = join(app.folder, 'models');
  app.env.PULSE_SERVER = `unix:${join(app.folder, 'no-sound')}`;
  const next = async (heading: string) => {
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Continue' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading);
  };
  await app.open();
  await page.getByLabel('Name of the site').fill('Nord');
  await page.getByPlaceholder('Any language').fill('Pol');
  await page.getByRole('option', { name: 'Polish' }).click();
  await page.getByLabel('Consent basis').fill('Works agreement 12');
  await page.getByLabel('Start of shift 1').fill('05:30');
  await next('What is kept');

  await expect(page.getByRole('radio', { name: 'Keep only the transcript' })).toBeChecked();
  await page.getByRole('radio', { name: 'Keep the audio as well' }).click();
  await page.getByLabel('Audio', { exact: true }).selectOption('7 days');
  await next('Microphone and models');

  await expect(page.getByRole('button', { name: /^Download/ })).toBeVisible();
  await page.getByRole('button', { name: 'Load from a folder' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(app.warehouse.folder);
  await page.keyboard.press('Enter');
  await expect(page.getByText('There is no model in this folder')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await next('People and evaluation');

  await page.getByRole('button', { name: 'Add a person' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Anna');
  await page.getByPlaceholder('4 to 12 digits').fill('4711');
  await page.getByLabel('PIN again').fill('4711');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Turn on hourly evaluation' }).click();
  await expect(page.getByText('Hourly evaluation is on')).toBeVisible();
  await next('How shift handovers are recorded here');

  for (const line of [
    'nord: Works agreement 12',
    'Audio: 7 days',
    'No audio and no text is sent',
    'administrator: Anna',
  ])
    await expect(page.getByRole('main')).toContainText(line);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Finish' }).click();
  await expect(page.getByRole('link', { name: 'Settings', exact: true })).toBeVisible();
  const [site] = (await app.api.settings.get.query()).sites;
  expect(site).toMatchObject({ name: 'nord', languages: ['pl'], shifts: [{ start: '05:30' }, {}, {}] });
});
