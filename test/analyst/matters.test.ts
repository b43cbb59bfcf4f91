import { expect, test } from 'vitest';
import { TOPICS } from '../../main/analyst/analysis.ts';
import { findMatters } from '../../main/analyst/built-in/matters.ts';
import type { Reading } from '../../main/analyst/built-in/reading.ts';

/** A phrase for each entry. Phrases with the same `matter` are linked; one with none is small talk. */
function readingsOf(entries: { matter?: string; open?: number; topic?: string }[]): Reading[] {
  return entries.map(({ matter, open = 0.9, topic = 'equipment' }, index) => ({
    cue: index + 1,
    tokens: [],
    words: [],
    classes: matter
      ? { none: 0, action: open, suggestion: 0, info: 1 - open }
      : { none: 1, action: 0, suggestion: 0, info: 0 },
    topics: Object.fromEntries(TOPICS.map((each) => [each, Number(each === topic)])) as Reading['topics'],
    key: 0.5,
    fixed: 0,
    links: Float32Array.from(entries.slice(0, index).reverse(), (earlier) => Number(earlier.matter === matter)),
  }));
}

/** Agrees with the reader, and finds no two matters alike. */
const network = { judge: async ([first]: Reading[]) => ({ ...first!, returning: 0, meaning: new Float32Array(1) }) };

const openCount = async (entries: Parameters<typeof readingsOf>[0]) =>
  (await findMatters(network, readingsOf(entries))).filter((matter) => matter.class !== 'info').length;

test('parts matters that are back to back, and joins one that the talk returns to', async () => {
  const matters = await findMatters(
    network,
    readingsOf(['a', 'a', 'b', 'b', '', 'c', 'a'].map((matter) => ({ matter }))),
  );
  expect(matters.map(({ readings }) => readings.map(({ cue }) => cue))).toEqual([[1, 2, 7], [3, 4], [6]]);
});

test('in doubt, raises a hazard but not other work', async () => {
  const counts = ['safety', 'equipment'].map((topic) => openCount([{ matter: 'a', open: 0.45, topic }]));
  expect(await Promise.all(counts)).toEqual([1, 0]);
});

test('limits what a meeting raises, but not its hazards, nor a long handover', async () => {
  const matters = (topic: string) => Array.from({ length: 40 }, (_, index) => ({ matter: String(index), topic }));
  const talk = Array.from({ length: 200 }, () => ({}));
  expect(await openCount([...matters('process'), ...talk])).toBe(25);
  expect(await openCount([...matters('safety'), ...talk])).toBe(40);
  expect(await openCount(matters('process'))).toBe(40);
});
