import { join } from 'node:path';
import { tmpdir } from 'node:os';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Analysis, Analyst } from '../../main/analyst/analysis.ts';
import { createAnalyst } from '../../main/analyst/client.ts';
import { ModelStore } from '../../main/models/store.ts';
import { parseTranscript } from '../../main/transcript/read.ts';
import { ensureModels } from '../support/models.ts';
import { HANDOVER, transcriptOf } from './support.ts';

let analyst: Analyst;
beforeAll(async () => void (analyst = createAnalyst({ models: await ensureModels('minilm') })));
afterAll(() => analyst.close());

const open = ({ findings }: Analysis) => findings.filter((finding) => finding.class !== 'info');
const TEXT = HANDOVER.cues.map(({ text }) => text).join(' ');

describe('findings', () => {
  test.each([
    ['We need more tape.', ['inventory']],
    ['Bitte Folie nachbestellen.', ['inventory']],
    ['Der Notausgang ist zugestellt.', ['safety']],
    ['Der Notausgang ist wieder frei.', []],
    ['I smell gas.', ['safety']],
    ['The leak has not been fixed.', ['equipment']],
    ['My car is broken.', []],
    ['I need a coffee.', []],
  ])('in the note "%s" are %j', async (text, topics) => {
    expect(open(await analyst.analyze(transcriptOf(text))).map(({ topic }) => topic)).toEqual(topics);
  });

  test('tell a hazard, open work and a fix apart, and leave out small talk', async () => {
    const { findings, language } = await analyst.analyze(HANDOVER);
    expect(language).toBe('en');
    expect(findings).toMatchObject([
      { class: 'info', cues: [2], resolves: false },
      { class: 'action', topic: 'safety', cues: [3, 4], title: expect.stringContaining('palletiser 2') },
      { class: 'action', topic: 'inventory', cues: [5], quote: HANDOVER.cues[4]!.text },
      { class: 'info', cues: [6], resolves: true, maskedQuote: expect.stringContaining('but [name] fixed it') },
    ]);
  });

  test('are found in plain text, and in one cue that holds a whole handover', async () => {
    for (const transcript of [parseTranscript(TEXT), transcriptOf(TEXT)]) {
      expect(open(await analyst.analyze(transcript)).map(({ topic }) => topic)).toEqual(['safety', 'inventory']);
    }
  });

  test('are found all the way through a long transcript', async () => {
    const filler = Array.from(
      { length: 150 },
      (_, index) => ['Did you see the match?', 'Yes, what a game.'][index % 2]!,
    );
    const analysis = await analyst.analyze({
      cues: [...HANDOVER.cues, ...transcriptOf(...filler).cues, ...HANDOVER.cues],
    });
    expect(open(analysis).map(({ cues }) => cues)).toEqual([[3, 4], [5], [160, 161], [162]]);
  });

  test('quote whatever text they are given, and never fail on it', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(...HANDOVER.cues.map((cue) => cue.text)));
    await fc.assert(
      fc.asyncProperty(fc.array(text, { maxLength: 6 }), async (texts) => {
        for (const { cues, quote, title } of (await analyst.analyze(transcriptOf(...texts))).findings) {
          expect(quote).toBe(
            cues
              .map((cue) => texts[cue - 1])
              .join(' ')
              .replace(/\s+/g, ' ')
              .trim(),
          );
          expect(title).not.toBe('');
        }
      }),
      { numRuns: 25 },
    );
  });
});

describe('the summary', () => {
  test('puts hazards first, keeps figures and links each line to its cue', async () => {
    const { summary } = await analyst.analyze(HANDOVER);
    expect(summary.match(/^## .*/gm)).toEqual(['## Hazards', '## Open work', '## State of the plant']);
    expect(summary).toMatch(/^- .*palletiser 2.*\(\[00:10\]\(#cue-3\)\)$/m);
    expect(summary).toMatch(/^- .*412 pallets.*\(#cue-2\)\)$/m);
    expect(summary).not.toContain('Roberta');
  });

  test('is in the transcript’s language', async () => {
    const { language, summary } = await analyst.analyze(
      transcriptOf('Der Notausgang in Halle 3 ist mit Paletten zugestellt.', 'Die müssen da heute noch weg.'),
    );
    expect(language).toBe('de');
    expect(summary).toMatch(/## Gefahren\n\n- .*Notausgang in Halle 3/);
  });

  test('says so when a microphone test holds nothing', async () => {
    const { findings, summary } = await analyst.analyze(transcriptOf('Testing, one two three.', 'Is this thing on?'));
    expect(findings).toEqual([]);
    expect(summary).toContain('No hazard, open work, decision or report');
  });

  test('keeps what was said from becoming markup', async () => {
    const { summary } = await analyst.analyze(
      transcriptOf('The guard on <b>saw</b> [3](x) is broken and needs replacing.'),
    );
    expect(summary).toContain(String.raw`\<b\>saw`);
    expect(summary).not.toContain('[3](x)');
  });
});

describe('masking', () => {
  test.each([
    ['Ask Priyanka Raman about dock 4.', 'Ask [name] about dock 4.'],
    ['Ring the fitter on 020 7946 0321, he knows.', 'Ring the fitter on [contact], he knows.'],
    ['Send it to stores.night@example.com.', 'Send it to [contact].'],
    ['Guard and door, see kim@example.com', 'Guard and door, see [contact]'],
    ['Their address is goods dot in at example dot com.', 'Their address is [contact].'],
    ['Her number is five five five, oh one four two.', 'Her number is [contact].'],
    ['Die Nummer von Herrn Özdemir ist 030 23125 417.', 'Die Nummer von [Name] ist [Kontakt].'],
    ['Dock 4 is clear.\n\nThanks to Gregor for that.', 'Dock 4 is clear.\n\nThanks to [name] for that.'],
  ])('%s', async (text, masked) => {
    expect(await analyst.mask(text)).toBe(masked);
  });

  test('hides an illness', async () => {
    expect(await analyst.mask('Tom is off with pneumonia, so packing is one short.')).toMatch(
      /^\[name\].* \[health detail\], so packing is one short.$/,
    );
  });

  test.each([
    'The Krones filler ran 48,200 bottles at 3.5 bar.',
    'Order 4500123987 and batch 2024-0117 go out on the Linde truck at 06:30.',
    'Die Charge 20250317 steht an der Trumpf in Halle 2.',
  ])('leaves machines and figures alone: %s', async (text) => {
    expect(await analyst.mask(text)).toBe(text);
  });
});

describe('without the model', () => {
  const bare = createAnalyst({ models: new ModelStore(join(tmpdir(), 'shiftscribe-no-models')) });

  test('says that it is missing', async () => {
    bare.prepare();
    await expect(bare.analyze(HANDOVER)).rejects.toMatchObject({ code: 'model_missing' });
  });

  test('a transcript with no cues still gets its summary', async () => {
    expect(await bare.analyze({ cues: [] })).toMatchObject({
      findings: [],
      summary: expect.stringContaining('No speech'),
    });
  });
});
