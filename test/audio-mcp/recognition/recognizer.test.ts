import { existsSync, globSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadRecognizer, type Recognizer } from '../../../main/audio-mcp/recognition/recognizer.ts';
import { ensureModels } from '../../support/models.ts';
import { joined, paced, RATE, readSound, silence } from '../../support/sound.ts';

const DATA = '../shared/data';

let recognizer: Recognizer;
let clip: Float32Array;

beforeAll(async () => {
  recognizer = await loadRecognizer((await ensureModels('whisper-tiny')).folderOf('whisper-tiny'));
  clip = await readSound('test/fixtures/handover.ogg');
});

/** Each step comes with how much sound had been given by then. */
async function recognize(sound: Float32Array, options = {}, speed = Infinity) {
  let given = 0;
  async function* chunks() {
    for await (const chunk of paced(sound, speed)) {
      given += chunk.length;
      yield chunk;
    }
  }
  const steps = await Array.fromAsync(recognizer.recognize(chunks(), options), (step) => ({
    ...step,
    givenSeconds: given / RATE,
  }));
  const cues = steps.flatMap((step) => step.cues);
  return { steps, cues, text: cues.map((cue) => cue.text).join(' ') };
}

test('writes a handover as sentences, each at its time, on both sides of a long silence', async () => {
  const { cues, steps } = await recognize(joined(clip, silence(600), clip));
  const starts = (words) => cues.filter((cue) => cue.text.startsWith(words)).map((cue) => cue.start);
  const later = 600 + clip.length / RATE;
  const [first, second] = starts('I also suggest');
  expect(starts('Good evening')).toEqual([expect.closeTo(0, 0), expect.closeTo(later, 0)]);
  expect(second - first).toBeCloseTo(later, 0);
  expect(steps.at(-1)).toMatchObject({ language: 'en', doneSeconds: expect.closeTo(later + clip.length / RATE) });
});

test.each([
  ['very quiet', (sample) => Math.round(sample * 200) / 32_768],
  ['clipped', (sample) => Math.max(-1, Math.min(1, sample * 15))],
  ['off centre', (sample) => sample / 50 + 0.2],
])('understands sound that is %s', async (_, spoil) => {
  expect((await recognize(clip.map(spoil))).text).toMatch(/guard on.*fix it tonight.*loading dock/i);
});

test.each([
  ['no sound', silence(0)],
  ['silence', silence(40)],
  ['a droning machine', silence(40).map((_, index) => 0.2 * Math.sin(index / 9) ** 3 + 0.1 * Math.sin(index ** 2))],
])('finds no words in %s, whatever the vocabulary', async (_, sound) => {
  const { cues, steps } = await recognize(sound, { vocabulary: ['Zorvatek', 'Thank you'] });
  expect(cues).toEqual([]);
  expect(steps.at(-1).doneSeconds).toBe(sound.length / RATE);
});

test('spells a site’s terms its way, and adds none that was not said', async () => {
  const { text } = await recognize(clip, { vocabulary: ['LoadingDock', 'Zorvatek', 'Palletron', 'Convexa'] });
  expect(text).toContain('LoadingDock');
  expect(text).not.toMatch(/Zorvatek|Palletron|Convexa/i);
});

test('gives live cues as the sound arrives, and never goes back before a time that it called done', async () => {
  const { steps, text } = await recognize(joined(clip, clip, silence(12)), { live: true }, 8);
  expect(text.match(/loading dock/gi)).toHaveLength(2);
  expect(steps.find((step) => step.cues.length).givenSeconds).toBeLessThan(40);
  steps.forEach(({ cues, doneSeconds }, index) => {
    for (const { start, end } of cues) {
      expect(start).toBeGreaterThanOrEqual(steps[index - 1]?.doneSeconds ?? 0);
      expect(end).toBeLessThanOrEqual(doneSeconds);
    }
  });
});

test('stops when it is cancelled, and refuses a language that does not exist', async () => {
  await expect(recognize(clip, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  await expect(recognize(clip, { languages: ['german'] })).rejects.toThrow('unknown_language');
});

describe.skipIf(!existsSync(DATA))(`with the recordings in ${DATA}`, () => {
  const read = (pattern) => Promise.all(globSync(`${DATA}/${pattern}`).sort().map(readSound));

  test('keeps two languages in one window apart, and translates neither', async () => {
    const german = (await read('speech/de-read/*.{flac,ogg}')).reduce((a, b) => (a.length < b.length ? a : b));
    const { steps, text } = await recognize(joined(clip.subarray(0, 9 * RATE), silence(1), german));
    expect(steps.map((step) => step.language)).toEqual(['en', 'de']);
    expect(text).toMatch(/guard on.* (der|die|das|und) /i);
  });

  test('invents no words on factory noise, chainsaws and rotors', async () => {
    expect((await recognize(joined(...(await read('noise/*'))))).cues).toEqual([]);
  });
});
