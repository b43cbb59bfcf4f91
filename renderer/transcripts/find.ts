import type { Outputs } from '../shared/api.ts';

export type Cue = Outputs['cues']['all'][number];

/** Without case and accents, as the engine's search reads them. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** How many of the terms start a word of the text. */
export function countTerms(text: string, terms: string[]): number {
  const words = terms.length ? wordsOf(text) : [];
  return terms.filter((term) => words.some((word) => word.startsWith(term))).length;
}

/** The positions of the cues that hold the most of the terms. A search also finds words that lie in different cues. */
export function findCues(cues: Cue[], terms: string[]): number[] {
  const counts = cues.map(({ text }) => countTerms(text, terms));
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  return counts.flatMap((count, index) => (count === most ? [index] : []));
}
