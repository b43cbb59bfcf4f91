import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { align } from '../../../main/audio-mcp/recognition/alignment.ts';
import { advance, startBeam } from '../../../main/audio-mcp/recognition/beam.ts';
import { cuesOf } from '../../../main/audio-mcp/recognition/cues.ts';
import { byLanguage, Languages } from '../../../main/audio-mcp/recognition/language.ts';
import { Packer } from '../../../main/audio-mcp/recognition/packer.ts';
import { Respeller } from '../../../main/audio-mcp/recognition/respelling.ts';
import { SpeechDetector } from '../../../main/audio-mcp/recognition/speech-detector.ts';
import { skipped } from '../../../main/audio-mcp/recognition/transcriber.ts';
import { Vocabulary } from '../../../main/audio-mcp/recognition/vocabulary.ts';
import { halves, phraseBounds, WINDOW_FRAMES } from '../../../main/audio-mcp/recognition/windows.ts';
import { wordsAfter, wordsOf } from '../../../main/audio-mcp/recognition/words.ts';
import { joined, readSound, silence } from '../../support/sound.ts';

const frames = (from, to) =>
  Array.from({ length: to - from }, (_, offset) => ({
    index: from + offset,
    level: 1,
    voiced: true,
    samples: silence(0),
  }));
const word = (text, first, more = {}) => ({
  text,
  first,
  last: first + 5,
  certainty: 1,
  common: false,
  language: 'en',
  ...more,
});
const spoken = (text, more = {}) => text.split(' ').map((one, index) => word(one, 50 + 20 * index, more));
const peakAt = (frame) => new Float32Array(750).fill(1, frame, frame + 1);

describe('windows', () => {
  test('hold all the speech once and in order, however the sound is chunked', async () => {
    const clip = await readSound('test/fixtures/handover.ogg');
    const sound = joined(clip, silence(20), clip, clip, clip);
    const speech = [...(await SpeechDetector.create()).push(sound)].map((frame) => frame.index);
    expect(speech.length / 50).toBeGreaterThan(60);
    expect(speech.length / 50).toBeLessThan(80);
    const property = fc.asyncProperty(fc.integer({ min: 50, max: 2e6 }), async (size) => {
      const packer = new Packer(await SpeechDetector.create());
      const windows = [];
      for (let start = 0; start < sound.length; start += size) {
        windows.push(...packer.push(sound.subarray(start, start + size)));
      }
      windows.push(...packer.draft());
      expect(windows.flat().map((frame) => frame.index)).toEqual(speech);
      expect(windows.every((window) => window.length > 0 && window.length <= WINDOW_FRAMES)).toBe(true);
    });
    await fc.assert(property, { numRuns: 15 });
  });

  test('of any length are cut into phrases with nothing left over', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 1, max: WINDOW_FRAMES }), (length) => {
        const window = frames(0, length);
        const phrases = phraseBounds(window).map((bounds) => window.slice(...bounds));
        expect(phrases.flat()).toHaveLength(length);
        expect(halves(window).flat()).toHaveLength(phrases.length > 1 ? length : 0);
        expect(Math.max(...phrases.map((phrase) => phrase.length))).toBeLessThanOrEqual(300);
      }),
    );
  });
});

describe('the search', () => {
  /** `model` gives the probabilities of what follows a text. The empty piece ends it. */
  function search(model: (text: string) => Record<string, number>, terms: string[] = []) {
    const pieces = [''];
    const tokenOf = (piece) => (pieces.includes(piece) ? pieces.indexOf(piece) : pieces.push(piece) - 1);
    const textOf = ({ text }) => text.map(({ token }) => pieces[token]).join('');
    const predict = (hypothesis) => {
      const next = Object.entries(model(textOf(hypothesis)) ?? { '': 1 });
      const candidates = Int32Array.from(next, ([piece]) => tokenOf(piece));
      return { candidates, logProbabilities: Float32Array.from(next, ([, chance]) => Math.log(chance)) };
    };
    const vocabulary = new Vocabulary(terms);
    const rules = { endToken: 0, follow: (from, token) => vocabulary.follow(from, pieces[token]) };
    let beam = startBeam({ token: 0 });
    while (beam[0].input) beam = advance(beam, new Map(beam.map((one) => [one.input, predict(one)])), rules);
    return textOf(beam[0]).trim();
  }

  test('prefers a text that is likelier as a whole to a likelier first word', () => {
    const next = { '': { ' lose': 0.6, ' loose': 0.4 }, ' lose': { ' cart': 0.3 }, ' loose': { ' guard': 0.9 } };
    expect(search((text) => next[text])).toBe('loose guard');
  });

  test('keeps a word that is only a little less likely than its absence', () => {
    const rest = { ' is still': ' safe', ' is safe': ' now', ' is still safe': ' now' };
    const next = (text) =>
      text === '' ? { ' is': 1 } : text === ' is' ? { ' safe': 0.55, ' still': 0.45 } : { [rest[text] ?? '']: 1 };
    expect(search(next)).toBe('is still safe now');
  });

  test('does not stop while the model would rather go on', () => {
    const next = { '': { ' oil': 1 }, ' oil': { ' on': 0.6, '': 0.4 }, ' oil on': { ' dock': 0.3 } };
    expect(search((text) => next[text])).toBe('oil on dock');
  });

  test('ends a loop after its first round, and lets a person repeat a word', () => {
    expect(search((text) => ({ [text.endsWith('thank') ? ' you' : ' thank']: 1 }))).toBe('thank you');
    expect(search((text) => (text.length < 20 ? { ' stop': 1 } : { '': 1 }))).toBe('stop stop stop stop');
  });

  test.each([
    [' KX', ' 14', ' 40'],
    [' dock', ' B', ' A'],
  ])('leaves%s%s as it was heard, though%s is in the vocabulary', (name, said, listed) => {
    const next = { '': { [name]: 1 }, [name]: { [said]: 0.55, [listed]: 0.45 } };
    expect(search((text) => next[text], ['KX-40', 'Dock A'])).toBe((name + said).trim());
  });

  test('takes a term that the model considers, but not one that it all but rules out, or only begins', () => {
    const heard = (chance, ending) => (text) =>
      ({ '': { ' Zol': 0.9, ' Zor': chance }, ' Zol': { vetech: 0.5 }, ' Zor': { [ending]: 0.1 } })[text];
    expect(search(heard(0.05, 'vatek'))).toBe('Zolvetech');
    expect(search(heard(0.05, 'vatek'), ['Zorvatek'])).toBe('Zorvatek');
    expect(search(heard(1e-6, 'vatek'), ['Zorvatek'])).toBe('Zolvetech');
    expect(search(heard(0.05, 'vat'), ['Zorvatek'])).toBe('Zolvetech');
    expect(search(heard(0.05, 'vateking'), ['Zorvatek'])).toBe('Zolvetech');
  });
});

test.each([
  ['Order kx 40, please', 'Order KX-40, please', false],
  ['"Tessa loop."', '"Tessaloop."', false],
  ['the BigBertha saw', 'the Big Bertha saw', false],
  ['Ask Tessa. Loop that', 'Ask Tessa. Loop that', false],
  ['Belts and kx 400', 'Belts and kx 400', false],
  ['kx 4.0', 'kx 4.0', false],
  ['the Fenwick saw', 'the Fennwyck saw', false],
  ['do it', 'do it', true],
])('the vocabulary writes %s as %s', (heard, written, common) => {
  const respeller = new Respeller(['KX-40', 'Tessaloop', ' Big  Bertha', 'Fennwyck', 'IT', 'belts', '', '--']);
  expect(respeller.respell(spoken(heard, { common })).map((one) => one.text)).toEqual(written.split(' '));
});

test('a name that is nearly a term becomes it only if the model was unsure, and never from a sibling or a plural', () => {
  const respeller = new Respeller(['Plinthorp', 'Ambrizo', 'Ambrita', 'Pumpstation 1']);
  const written = (certainty) =>
    respeller
      .respell(spoken('Plinthop, Plinthorps, Ambrisa, Pumpstation', { certainty }))
      .map((one) => one.text)
      .join(' ');
  expect(written(0.2)).toBe('Plinthorp, Plinthorps, Ambrisa, Pumpstation');
  expect(written(0.9)).toBe('Plinthop, Plinthorps, Ambrisa, Pumpstation');
});

describe('timing', () => {
  test('keeps tokens in order when the model’s attention strays', () => {
    const straying = peakAt(700).fill(0.2, 20, 21);
    expect(align([peakAt(10), straying, peakAt(30), peakAt(40)])).toEqual([10, 20, 30, 40]);
  });

  test('does not place the last token on a frame where attention only rests', () => {
    const resting = [10, 20, 30, 40, 50].map((frame) => peakAt(frame).fill(1.5, 749));
    expect(align(resting)).toEqual([10, 20, 30, 40, 50]);
  });

  test('sound that is written twice is kept once, and words that are said twice are kept twice', () => {
    const pieces = [' Stop', ' the', ' line', '.'];
    const textAt = (peaks) => {
      const tokens = peaks.map((frame, index) => ({
        token: index % 4,
        logProbability: 0,
        score: 0,
        alignment: peakAt(frame),
      }));
      const words = wordsOf(tokens, frames(0, 300), 'en', {
        textOf: (some) => some.map((token) => pieces[token]).join(''),
      });
      return words.map((one) => one.text).join(' ');
    };
    expect(textAt([10, 18, 25, 0, 11, 18, 25, 0])).toBe('Stop the line.');
    expect(textAt([10, 18, 25, 0, 40, 48, 55, 0])).toBe('Stop the line. Stop the line.');
  });

  test('a word that drifts across the time that is done is neither lost nor given twice', () => {
    const after = (...words) => wordsAfter(words, 100, word('now.', 90)).map(({ text, first }) => [text, first]);
    expect(after(word('now,', 88), word('I', 97), word('also', 110))).toEqual([
      ['I', 100],
      ['also', 110],
    ]);
    expect(after(word('Now', 101), word('I', 112))).toEqual([['I', 112]]);
    expect(after(word('misheard', 90), word('I', 112))).toEqual([['I', 112]]);
  });

  test('the first word after skipped speech goes with its sentence', () => {
    const pieces = [' I', ' agree'];
    const tokens = [2, 200].map((frame, token) => ({ token, logProbability: 0, score: 0, alignment: peakAt(frame) }));
    const words = wordsOf(tokens, frames(0, 500), 'en', { textOf: ([token]) => pieces[token] });
    expect(words.map((one) => one.first)).toEqual([390, 400]);
  });

  test('speech is found to be skipped, even behind a word whose first token stayed at the start', () => {
    const pieces = [' Lob', 'sters', ' are', ' red'];
    const tokens = [0, 200, 215, 230].map((frame, token) => ({
      token,
      logProbability: 0,
      score: 0,
      alignment: peakAt(frame),
    }));
    const window = frames(1000, 1480);
    const words = wordsOf(tokens, window, 'en', { textOf: (some) => some.map((token) => pieces[token]).join('') });
    expect(words.map((one) => one.text)).toEqual(['Lobsters', 'are', 'red']);
    expect(skipped([{ frames: window, language: 'en' }], words)).toEqual(window.slice(0, 345));
    expect(skipped([{ frames: window }], words)).toEqual([]);
  });
});

describe('cues', () => {
  test('end with sentences, not with abbreviations, and mark unsure words', () => {
    const words = spoken('Ask Dr. Weber. It leaks.');
    words[4].certainty = 0.2;
    expect(cuesOf(words, 0, 500).map(({ cue }) => cue)).toEqual([
      { start: 0.7, end: 2.06, text: 'Ask Dr. Weber.' },
      { start: 2.06, end: 3.1, text: 'It leaks.', unsure: [1] },
    ]);
  });

  test('keep every word, have a length of at most 7 s, and never overlap', async () => {
    const step = fc.tuple(fc.constantFrom('a', 'End.', 'Then', 'so,'), fc.nat(120), fc.nat(30));
    await fc.assert(
      fc.property(fc.array(step, { size: 'large' }), (steps) => {
        let frame = 100;
        const words = steps.map(([text, pause, length]) => word(text, (frame += pause), { last: (frame += length) }));
        const cues = cuesOf(words, 100, frame + 1).map(({ cue }) => cue);
        expect(cues.flatMap((cue) => cue.text.split(' '))).toEqual(words.map((one) => one.text));
        cues.forEach(({ start, end }, index) => {
          expect(start).toBeGreaterThanOrEqual(cues[index - 1]?.end ?? 2);
          expect(end).toBeGreaterThan(start);
          expect(end - start).toBeLessThan(7.001);
        });
      }),
    );
  });
});

describe('languages', () => {
  const impression = (languages) => ({ languages: new Map(Object.entries(languages)), noSpeech: 0 });

  test('are chosen among the site’s, and a doubtful word keeps the last one', () => {
    const languages = new Languages(['en', 'de']);
    expect(languages.choose(impression({ nl: 0.7, de: 0.2, en: 0.1 }))).toBe('de');
    expect(languages.choose(impression({ de: 0.1, en: 0.9 }))).toBe('en');
    expect(languages.choose(impression({ de: 0.6, en: 0.4 }))).toBe('en');
    expect(languages.choose(impression({ de: 0.85, en: 0.15 }))).toBe('de');
  });

  test('in one window are parted', () => {
    const phrases = [undefined, 'de', 'en', undefined, 'de'].map((language, index) => ({
      language,
      frames: frames(index, index + 1),
    }));
    expect(byLanguage(phrases).map((window) => window.map((frame) => frame.index))).toEqual([
      [0, 1, 4],
      [2, 3],
    ]);
  });
});
