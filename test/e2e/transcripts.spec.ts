import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { shippedFile } from '../../main/base/package.ts';
import { writeWebVtt } from '../../main/transcript/write.ts';
import { ensureModels } from '../support/models.ts';
import { LABELS } from '../support/workstation.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const cuesOf = (page: Page) => page.getByRole('list', { name: 'What was said' });
const currentOf = (page: Page) => cuesOf(page).locator('[aria-current]');

test('a search opens a long transcript at its cue, and all of it is printed and exported', async ({ app, page }) => {
  const lines = Array.from({ length: 10_000 }, (_, index) => `Pallet ${index + 1} is wrapped.`);
  await app.seed(async (site) => {
    await site.deposit(lines.with(7499, 'The <b>Förderband</b> squeals.'));
    await site.deposit(['All quiet.'], { shift: 'night' });
  });
  await app.open('/transcripts');
  const found = page.getByRole('main').getByRole('link');
  await expect(found).toHaveText([/night.*Will not be evaluated/, /late/]);
  await page.getByRole('searchbox').fill('forderb');
  await expect(found).toHaveText([/Förderband/]);
  await expectAccessible(page);
  await found.click();
  await expect(currentOf(page)).toHaveText('8:19:56The <b>Förderband</b> squeals.');
  await expect(currentOf(page)).toBeInViewport();
  expect(await cuesOf(page).getByRole('listitem').count()).toBeLessThan(50);

  await page.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'SRT' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('handover.srt');
  expect(readFileSync(await download.path(), 'utf8')).toContain('10000\n11:06:36,000 --> 11:06:40,000\nPallet 10000');

  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await expect(page.locator('.print-only > p')).toHaveCount(10_000);
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
});

test('cues play with no audio, the waveform seeks, and a file can be attached', async ({ app, page }) => {
  const { id } = await app.seed((site) => site.deposit(['One.', 'Two.', 'Three.', 'Four.']));
  await app.open(`/transcripts/${id}/2`);
  await expect(currentOf(page)).toContainText('Two.');
  await page.getByLabel('Speed').selectOption('2');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(currentOf(page)).toContainText('Three.');
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByTestId('waveform').click({ position: { x: 20, y: 20 } });
  await expect(currentOf(page)).toContainText('One.');

  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'x.mp3', mimeType: 'audio/mpeg', buffer: Buffer.from('no') });
  await expect(page.getByText('cannot be played here')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(shippedFile('main/cli/sample/shift.ogg'));
  await expect(page.getByRole('timer')).toHaveText(/ \/ 1:3\d$/);
});

test('corrections make a new version and offer vocabulary, and a missed finding is raised', async ({ app, page }) => {
  await ensureModels('minilm');
  const cues = [
    { start: 0, end: 4, speaker: 'Speaker 1', text: 'The young heinrich is charged.', unsure: [1, 2] },
    { start: 4, end: 8, speaker: 'Speaker 2', text: 'Thanks.' },
    { start: 8, end: 12, speaker: 'Speaker 1', text: 'My tea tastes of chalk, I must say.' },
  ];
  const files = [{ name: 'late.vtt', base64: btoa(writeWebVtt({ cues })) }];
  const [original] = await app.seed(async (site) => {
    const imported = await site.api.transcripts.import({ ...LABELS, files });
    await site.enableEvaluation();
    await site.run();
    return imported;
  });
  await app.open(`/transcripts/${original!.id}/1`);
  await expect(page.getByTitle('may have been misheard')).toHaveText(['young', 'heinrich']);

  await page.getByRole('button', { name: 'Correct this line' }).click();
  await page.getByRole('textbox', { name: 'What was said' }).fill('The Jungheinrich is charged.');
  await page.getByRole('combobox', { name: 'Who is speaking' }).fill('Day lead');
  await page.getByLabel('every other line of Speaker 1').check();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('button', { name: 'Save 2 corrections' })).toBeVisible();
  await app.restart();
  await expect(cuesOf(page)).toContainText('The Jungheinrich is charged.');
  await page.getByRole('button', { name: 'Save 2 corrections' }).click();
  await page.getByRole('button', { name: 'Jungheinrich' }).click();
  await expect.poll(async () => (await app.api.settings.get.query()).sites[0]?.vocabulary).toEqual(['Jungheinrich']);
  await expect(cuesOf(page).getByRole('listitem')).toHaveText([/Day leadThe Jungheinrich/, /Speaker 2/, /Day lead/]);

  await cuesOf(page).getByText('My tea tastes of chalk, I must say.').click();
  await page.keyboard.press('r');
  await page.getByLabel('Topic').selectOption('equipment');
  await page.getByLabel('Title').fill('Descale the kettle');
  await page.keyboard.press('Enter');
  await expect(page.getByText('It is now an open item.')).toBeVisible();
  expect(await app.api.items.list.query({})).toContainEqual(expect.objectContaining({ title: 'Descale the kettle' }));

  await page.getByRole('button', { name: 'Version 2' }).click();
  await page.getByRole('menuitem', { name: 'Original' }).click();
  await expect(cuesOf(page)).toContainText('young heinrich');
  await expect(page.getByText('has been corrected since')).toBeVisible();
});
