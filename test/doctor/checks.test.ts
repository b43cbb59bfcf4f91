import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { hasPulseAudio, startPulseAudio } from '../support/pulse-audio.ts';
import { openSite, scratchFolder } from '../support/site.ts';

test('it names what is wrong, each with its next step', async () => {
  const site = await openSite({ modelsFolder: scratchFolder() });
  await site.api.servers.add({ name: 'tickets', address: site.warehouse.address });
  site.warehouse.behave({ down: true });
  const { ok, checks } = await site.api.doctor.examine();
  const saying = (status: string, text: string) => ({ status, message: expect.stringContaining(text) });

  expect(ok).toBe(false);
  expect(Object.fromEntries(checks.map((check) => [check.name, check]))).toMatchObject({
    'model minilm': saying('failed', 'shiftscribe models download minilm'),
    microphone: { status: expect.stringMatching(/ok|warning/) },
    'server audio-mcp': { status: 'ok' },
    'server tickets': saying('failed', 'the ticket database is offline. Check its command.'),
    database: { status: 'ok' },
    backups: saying('warning', 'shiftscribe backups take'),
    retention: { status: 'ok' },
  });
});

test.skipIf(!hasPulseAudio)('through PulseAudio, it tells a silent microphone from one that hears', async () => {
  const pulse = await startPulseAudio(onTestFinished);
  const { json } = commandLine(scratchFolder(), pulse.env);
  const microphone = async () => (await json('doctor')).value.checks.find(({ name }: any) => name === 'microphone');
  expect(await microphone()).toMatchObject({ status: 'warning', message: expect.stringContaining('hears nothing') });
  // It ends with the sound server.
  pulse.play(join(import.meta.dirname, '../fixtures/handover.ogg')).catch(() => {});
  expect(await microphone()).toMatchObject({ status: 'ok' });
});
