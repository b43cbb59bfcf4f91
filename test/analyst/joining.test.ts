import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Analyst, Finding } from '../../main/analyst/analysis.ts';
import { createAnalyst } from '../../main/analyst/client.ts';
import { EDITION, isOutdated, sameMatter } from '../../main/analyst/matter.ts';
import { sha256 } from '../../main/base/hash.ts';
import { shippedFile } from '../../main/base/package.ts';
import { ensureModels } from '../support/models.ts';
import { transcriptOf } from './support.ts';

let analyst: Analyst;
let items: Finding[];

const findingIn = async (text: string) => (await analyst.analyze(transcriptOf(text))).findings[0]!;

beforeAll(async () => {
  analyst = createAnalyst({ models: await ensureModels('minilm') });
  items = await Promise.all(
    [
      'We are nearly out of stretch wrap, please order more.',
      'The leveller on dock 4 is stuck and needs an engineer.',
      'Filler valve forty-three is underfilling and needs a new seal.',
      'The heater in bay C is dead and needs repairing.',
      'Die Hydraulikpumpe an Presse zwei leckt, da muss ein Schlosser ran.',
    ].map(findingIn),
  );
});
afterAll(() => analyst.close());

test.each([
  ['Dock four again, that leveller is still stuck.', 1],
  ['Valve 43 on the filler has its new seal and is fine now.', 2],
  ['An Presse 2 tropft die Pumpe immer noch.', 4],
])('joins "%s"', async (text, index) => {
  expect(sameMatter(await findingIn(text), items)).toBe(index);
});

test.each([
  'The leveller on dock 7 is stuck and needs an engineer.',
  'The heater in bay D is dead and needs repairing.',
  'We are nearly out of pallet labels, please order more.',
  'The fire exit in the canteen is blocked.',
])('keeps apart "%s"', async (text) => {
  expect(sameMatter(await findingIn(text), items)).toBeUndefined();
});

test('a finding with no signature joins nothing', () => {
  const unsigned = { topic: 'safety', signature: '' } as const;
  expect([sameMatter(unsigned, items), sameMatter(items[0]!, [unsigned])]).toEqual([undefined, undefined]);
});

test('a passage is signed as its finding is', async () => {
  const signature = await analyst.sign(items[1]!.quote);
  expect(signature).toBe(items[1]!.signature);
  expect(isOutdated({ signature })).toBe(false);
});

test('a signature of version 0.1.0 is outdated, and is compared by its words until it is renewed', async () => {
  const { terms, numbers } = JSON.parse(items[1]!.signature);
  const old = { ...items[1]!, signature: JSON.stringify({ meaning: 'f'.repeat(512), terms, numbers }) };
  expect(isOutdated(old)).toBe(true);
  expect(sameMatter(await findingIn('Dock four again, that leveller is still stuck.'), [old])).toBe(0);
  expect(sameMatter(items[0]!, [old])).toBeUndefined();
});

test('the rule was fitted to the judge that ships', () => {
  expect(sha256(readFileSync(shippedFile('main/analyst/weights/judge.safetensors'))).slice(0, 8)).toBe(EDITION);
});
