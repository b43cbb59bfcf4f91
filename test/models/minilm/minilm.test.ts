import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { shippedFile } from '../../../main/base/package.ts';
import { Encoder, readTuning, STATE_WIDTH } from '../../../main/models/minilm/encoder.ts';
import { WIDTH } from '../../../main/models/minilm/format.ts';
import { Tokenizer } from '../../../main/models/minilm/tokenizer.ts';
import { ensureModels } from '../../support/models.ts';
import reference from '../../fixtures/minilm-reference.json' with { type: 'json' };

let tokenizer: Tokenizer;
let encoder: Encoder;

beforeAll(async () => {
  const folder = (await ensureModels('minilm')).folderOf('minilm');
  tokenizer = new Tokenizer(folder);
  encoder = await Encoder.load(folder, {});
});

const encode = (text: string) => text.split(' ').flatMap((word) => tokenizer.encode(word));

/** Adapters that add nothing. */
function untuned() {
  const tuning = readTuning(shippedFile('main/analyst/weights/judge.safetensors'));
  for (const tensor of Object.values(tuning)) (tensor.data as Float32Array).fill(0);
  return tuning;
}

// The reference was made with the `transformers` library, in 32 bits.
test.each(reference)('gives the publisher’s tokens and embedding for "$text"', async ({ text, ids, embedding }) => {
  expect(encode(text)).toEqual(ids);
  const states = await encoder.states([ids], untuned());
  const meaning = embedding.map((_, column) =>
    states.reduce((total, value, index) => total + (index % STATE_WIDTH === WIDTH + column ? value : 0), 0),
  );
  const product = meaning.reduce((total, value, index) => total + value * embedding[index]!, 0);
  expect(product / Math.hypot(...meaning)).toBeGreaterThan(0.99);
});

test('spells any word in known tokens', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (word) => {
      const ids = tokenizer.encode(word);
      expect(ids.length).toBeGreaterThan(0);
      expect(ids.every((id) => Number.isInteger(id) && id >= 3 && id <= 250_000)).toBe(true);
    }),
  );
});
