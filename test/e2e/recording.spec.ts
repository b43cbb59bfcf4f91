import { join } from 'node:path';
import { ensureModels } from '../support/models.ts';
import { hasPulseAudio, startPulseAudio } from '../support/pulse-audio.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const SITE = { name: 'nord', consent_basis: 'agreed', shifts: [{ name: 'day', start: '06:00', end: '06:00' }] };

test('one click records; a crash loses nothing; going on and stopping gives a transcript', async ({ app, page }) => {
  test.skip(!hasPulseAudio, 'PulseAudio stands in for the microphone, and is not installed.');
  test.slow();
  await ensureModels('whisper-tiny', 'minilm');
  let stopPulse = async () => {};
  const pulse = await startPulseAudio((stop) => (stopPulse = stop));
  try {
    Object.assign(app.env, pulse.env);
    await app.seed((site) => site.api.settings.change({ sites: [SITE], speech_model: 'whisper-tiny' }));
    await app.open('/');
    await expect(page.getByRole('combobox', { name: 'Shift' })).toHaveValue('day');
    await page.getByRole('button', { name: 'Record', exact: true }).click();
    await expect(page.getByRole('link', { name: /Recording · / })).toBeVisible();
    await expect(page.getByText('The microphone hears nothing')).toBeVisible();
    await pulse.play(join(import.meta.dirname, '../fixtures/handover.ogg'));
    await expect(page.getByText(/maintenance|suggest|pallet/i).first()).toBeVisible({ timeout: 60_000 });
    await expectAccessible(page);

    await app.restart();
    await expect(page.getByText('This recording was interrupted')).toBeVisible();
    await page.getByRole('button', { name: 'Go on recording' }).click();
    await page.getByRole('button', { name: 'Stop' }).click();
    await page.getByRole('link', { name: 'Open transcript' }).click({ timeout: 60_000 });
    await expect(page.getByText(/guard|conveyor/i).first()).toBeVisible();
    await expect(page.getByText(/Recording interrupted/).first()).toBeVisible();
  } finally {
    await stopPulse();
  }
});
