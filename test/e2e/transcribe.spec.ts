import { join } from 'node:path';
import { shippedFile } from '../../main/base/package.ts';
import { ensureModels } from '../support/models.ts';
import { LABELS, vttOf } from '../support/workstation.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

function file(name: string, content: string | Buffer) {
  return { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
}

/** Two seconds of 16-bit mono at 16 kHz. */
function silence() {
  const header = '5249464624fa000057415645666d74201000000001000100803e0000007d0000020010006461746100fa0000';
  return Buffer.concat([Buffer.from(header, 'hex'), Buffer.alloc(64_000)]);
}

test('nothing is stored without a consent basis, labels are remembered, and a stray transcript is flagged', async ({
  app,
  page,
}) => {
  await app.open('/transcribe');
  await page
    .getByLabel('Drop a recording here')
    .setInputFiles([file('empty.txt', ''), file('LATE.VTT', vttOf('All quiet.'))]);
  await page.getByRole('combobox', { name: 'Site' }).fill('nord');
  await page.getByRole('combobox', { name: 'Shift' }).fill('late');
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByText('Please fill this in')).toBeVisible();
  expect((await app.api.transcripts.list.query({})).items).toEqual([]);

  await page.getByRole('combobox', { name: 'Consent basis' }).fill('agreement-7');
  await page.getByRole('button', { name: 'Import' }).click();
  await expect(page.getByText('The file holds no text')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Open transcript' })).toBeVisible();
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByRole('combobox', { name: 'Consent basis' })).toHaveValue('agreement-7');
  await page.getByRole('link', { name: /^Attention/ }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Will not be evaluated' })).toContainText('LATE.VTT');
  await expect(page.getByRole('button', { name: 'Turn on hourly evaluation' })).toBeVisible();
});

test('a file dropped on another screen is taken to Transcribe', async ({ app, page }) => {
  await app.seed((site) => site.deposit(['All quiet.']));
  await app.open('/transcripts');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['All quiet.'], 'night.txt'));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('night.txt')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Import' })).toBeEnabled();
});

test('a file that is no recording is refused, and silence is called silence', async ({ app, page }) => {
  await ensureModels('whisper-tiny', 'minilm');
  await app.seed(({ api }) => api.settings.change({ last_labels: LABELS, speech_model: 'whisper-tiny' }));
  await app.open('/transcribe');
  const files = [file('slides.mp3', Buffer.alloc(20e6, 'not audio ')), file('quiet.wav', silence())];
  await page.getByLabel('Drop a recording here').setInputFiles(files);
  await expect(page.getByRole('combobox', { name: 'Site' })).toHaveValue('nord');
  await page.getByRole('button', { name: 'Transcribe' }).click();
  await expect(page.getByText('This is not a recording that can be read')).toBeVisible();
  await expect(page.getByText('No speech was found in this recording')).toBeVisible({ timeout: 90_000 });
  await expect(page.getByRole('region', { name: 'Recordings with no transcript' })).toContainText('quiet.wav');
});

test('a missing model is offered for download, and the failed run can be retried', async ({ app, page }) => {
  app.env.SHIFTSCRIBE_MODELS = join(app.folder, 'models');
  await app.seed(({ api }) => api.settings.change({ last_labels: LABELS }));
  await app.open('/transcribe');
  await expect(page.getByRole('button', { name: /^Download .* MB/ })).toBeVisible();
  await page.getByLabel('Drop a recording here').setInputFiles(shippedFile('test/fixtures/handover.ogg'));
  await page.getByRole('button', { name: 'Transcribe' }).click();
  await expect(page.getByText('A model has not been downloaded yet')).toBeVisible();
  await expectAccessible(page);

  await ensureModels('whisper-tiny', 'minilm');
  await app.api.settings.change.mutate({ speech_model: 'whisper-tiny' });
  delete app.env.SHIFTSCRIBE_MODELS;
  await app.restart();
  await page.getByRole('link', { name: /^Attention/ }).click();
  await page.getByRole('button', { name: 'Retry' }).click();
  await expect.poll(async () => (await app.api.transcripts.list.query({})).items.length, { timeout: 90_000 }).toBe(1);
});
