import { existsSync, readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText, parseTranscript, transcriptType } from '../../main/transcript/read.ts';
import { sentences } from '../../main/transcript/sentences.ts';
import { formatTime, writeSrt, writeText, writeWebVtt } from '../../main/transcript/write.ts';

const said = (text: string) => parseTranscript(text).cues.map(({ speaker, text }) => [speaker, text]);
const webVtt = (...payloads: string[]) =>
  `WEBVTT\n\n${payloads.map((payload) => `00:01.000 --> 00:02.000\n${payload}\n`).join('\n')}`;

describe('decodeText', () => {
  test('reads UTF-8 and UTF-16 with a byte order mark', () => {
    for (const encoding of ['utf8', 'utf16le'] as const)
      expect(decodeText(Buffer.from('\uFEFFTür', encoding))).toBe('Tür');
  });

  test('names the cause for binary data and other encodings', () => {
    expect(() => decodeText(Buffer.from('PK\x03\x04\0\0'))).toThrow(/binary data/);
    expect(() => decodeText(Buffer.from('Tür', 'latin1'))).toThrow(/not encoded in UTF-8/);
  });
});

describe('WebVTT', () => {
  const cases = '../shared/data/webvtt';
  test('finds the cues that a conforming parser finds', ({ skip }) => {
    skip(!existsSync(cases), `${cases} is absent`);
    for (const name of readdirSync(cases)) {
      const { cues } = parseTranscript(decodeText(readFileSync(`${cases}/${name}`)));
      expect(`${name.split('.')[0]}.${cues.length}-cues.vtt`).toBe(name);
    }
  });

  test('keeps the language and voices, and leaves out notes, identifiers and tags', () => {
    const text = `WEBVTT\nKind: captions\nLanguage: de-DE\n\nNOTE not said\n\nab12/7-0\n00:01.000 --> 00:02.500 align:start
<v.loud Berg, Anna>Druck <b>unter</b>\n<5 bar &amp; <c.unsure>fallend</c></v>\n\nNOTE\nnor this\n`;
    expect(parseTranscript(text)).toEqual({
      language: 'de',
      cues: [{ start: 1, end: 2.5, speaker: 'Berg, Anna', text: 'Druck unter <5 bar & fallend', unsure: [5] }],
    });
  });

  test('takes "Name:" as a speaker only where the file names them throughout', () => {
    expect(said(webVtt('Anna Berg: Hello.', 'Tom: Line 3: stopped.'))).toEqual([
      ['Anna Berg', 'Hello.'],
      ['Tom', 'Line 3: stopped.'],
    ]);
    expect(said(webVtt('Hello.', 'Warning: hot oil.'))[1]).toEqual([undefined, 'Warning: hot oil.']);
  });

  test('any transcript survives a round trip', async () => {
    const word = fc.oneof(
      fc.constantFrom('-->', '<v', 'x>', '&amp;', 'NOTE', 'Anna:', '[Tom]', '12', '{\\an8}', '</c>'),
      fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[\s\0]/.test(text)),
    );
    const time = fc.nat(400_000_000).map((milliseconds) => milliseconds / 1000);
    const cue = fc
      .tuple(time, time, fc.option(word, { nil: undefined }), fc.array(fc.tuple(word, fc.boolean()), { maxLength: 4 }))
      .map(([start, end, speaker, words]) => {
        const unsure = words.flatMap(([, isUnsure], index) => (isUnsure ? index : []));
        return {
          start,
          end,
          speaker,
          text: words.map(([text]) => text).join(' '),
          unsure: unsure.length ? unsure : undefined,
        };
      });
    const transcript = fc.record({ language: fc.constantFrom('de', undefined), cues: fc.array(cue, { maxLength: 4 }) });
    await fc.assert(
      fc.property(transcript, (given) => {
        expect(parseTranscript(writeWebVtt(given))).toEqual(given);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('SubRip', () => {
  const cues = [
    { start: 0.5, end: 2, speaker: 'Speaker 1', text: 'Dock 2 --> closed & locked.' },
    { start: 3601, end: 3602.25, speaker: 'Speaker 2', text: '42' },
  ];
  const clean = writeSrt({ cues });

  test.each([
    ['as written', clean],
    ['with CRLF', clean.replaceAll('\n', '\r\n')],
    ['under a title', `Late shift\n\n${clean}`],
    ['without blank lines', clean.replaceAll('\n\n', '\n')],
    ['double spaced', clean.replace(/\n+/g, '\n\n')],
  ])('is read %s', (_, text) => {
    expect(transcriptType(text)).toBe('application/x-subrip');
    expect(parseTranscript(text).cues).toEqual(cues);
  });
});

describe('plain text', () => {
  const dialogue = [
    { speaker: 'Anna Berg', text: 'The belt slips.' },
    { speaker: 'Anna Berg', text: 'Who looks at it?' },
    { speaker: 'Tom', text: 'I will.' },
  ];

  test.each([
    ['our export', writeText({ cues: dialogue })],
    ['stamped lines', '[00:00:03] Anna Berg: The belt slips. Who looks at it?\n[00:00:09] Tom: I will.'],
    ['Teams', 'Anna Berg   0:03\nThe belt slips.\nWho looks at it?\n\nTom   0:09\nI will.'],
    ['Zoom', '[Anna Berg] 14:00:03\nThe belt slips. Who looks at it?\n\n[Tom] 14:00:09\nI will.'],
  ])('keeps the speakers of %s', (_, text) => expect(parseTranscript(text).cues).toEqual(dialogue));

  test('keeps the subjects of notes in their text', () => {
    const notes = ['Forklift: brakes weak', 'Line 3: stopped', 'Dock: clear'];
    expect(parseTranscript(notes.join('\n')).cues).toEqual(notes.map((text) => ({ text })));
  });

  test('joins a wrapped sentence', () => {
    expect(
      said('The guard on the second palletiser came loose during the night and\nnobody has fixed it.'),
    ).toHaveLength(1);
  });

  test('does not cut at abbreviations, ordinals or decimals', () => {
    const expected = [
      'Dr. Weber kommt am 3. Mai, z. B. Montag.',
      'It is 2.5 bar on line 3.',
      'No. 4 is in hall B.',
      'Why?',
    ];
    expect(sentences(expected.join(' '))).toEqual(expected);
  });

  test('splitting loses no word', async () => {
    const words = fc.array(fc.constantFrom('a.', 'Dr.', 'Stop!', '3.', 'am', 'Word', 'ended.', '…'));
    await fc.assert(
      fc.property(words, (given) => {
        expect(sentences(given.join('\n ')).join(' ')).toBe(given.join(' '));
      }),
    );
  });
});

test('formatTime carries rounding and goes past 99 hours', () => {
  expect([59.9996, 360_001.5].map(formatTime)).toEqual(['00:01:00.000', '100:00:01.500']);
});
