import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { SETTLING_TIME } from '../../main/recording/watched-folders.ts';
import { ensureModels } from '../support/models.ts';
import { openSite, scratchFolder } from '../support/site.ts';

const RECORDING = join(import.meta.dirname, '../fixtures/handover.ogg');
const SHIFTS = [
  { name: 'day', start: '06:00', end: '18:00' },
  { name: 'night', start: '18:00', end: '06:00' },
];

async function watchingSite(consent_basis: string) {
  const site = await openSite();
  const folder = scratchFolder();
  await site.api.settings.change({
    speech_model: 'whisper-tiny',
    sites: [{ name: 'Nord', shifts: SHIFTS, consent_basis, watch_folder: folder }],
  });
  const scan = async () => {
    site.pass(SETTLING_TIME);
    await site.engine.watchedFolders.scan();
    await site.engine.idle();
    return site.api.runs.list({ flow: 'audio-transcription-agent' });
  };
  return { site, folder, scan };
}

test('a file is transcribed once it is copied, for the outgoing shift, evaluated at once, and left as it is', async () => {
  await ensureModels('whisper-tiny');
  const { site, folder, scan } = await watchingSite('agreed');
  await site.enableEvaluation();
  const [file, bytes] = [join(folder, 'Memo 12.OGG'), readFileSync(RECORDING)];
  await scan();
  writeFileSync(file, bytes.subarray(0, 9000));
  expect(await scan()).toEqual([]);
  appendFileSync(file, bytes.subarray(9000));
  utimesSync(file, 0, new Date('2027-03-01T06:10'));
  expect(await scan()).toEqual([]);
  expect(await scan()).toMatchObject([{ state: 'succeeded' }]);
  expect((await site.api.transcripts.list({})).items).toMatchObject([
    {
      evaluation: 'evaluated',
      labels: { site: 'nord', shift: 'night', shift_date: '2027-02-28', consent_basis: 'agreed' },
    },
  ]);
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

// With no consent basis each run parks on its question, so these need no model.
test('files are known by content: a renamed copy is passed over, and a reused name is not', async () => {
  const { site, folder, scan } = await watchingSite('');
  await scan();
  writeFileSync(join(folder, 'a.wav'), 'first');
  await scan();
  expect(await scan()).toMatchObject([{ state: 'waiting' }]);
  await site.restart();
  mkdirSync(join(folder, 'done'));
  renameSync(join(folder, 'a.wav'), join(folder, 'done/b.wav'));
  for (const name of ['notes.txt', '._a.wav']) writeFileSync(join(folder, name), name);
  await scan();
  expect(await scan()).toHaveLength(1);
  writeFileSync(join(folder, 'a.wav'), 'second');
  await scan();
  expect(await scan()).toHaveLength(2);
});

test('an archive that was there before watching began is left alone, and a folder that is gone is reported', async () => {
  const { site, folder, scan } = await watchingSite('');
  copyFileSync(RECORDING, join(folder, 'old.ogg'));
  utimesSync(join(folder, 'old.ogg'), 0, new Date(site.engine.clock().getTime() - 8 * DAY));
  await scan();
  expect(await scan()).toEqual([]);
  rmSync(folder, { recursive: true });
  await scan();
  expect(await site.api.recordings.folderProblems()).toEqual([
    { site: 'nord', hint: expect.stringContaining('cannot be read') },
  ]);
});
