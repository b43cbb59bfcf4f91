import type { FindingClass, Topic } from '../analysis.ts';

export const PRIVATE_KINDS = ['name', 'contact', 'health'] as const;
export type PrivateKind = (typeof PRIVATE_KINDS)[number];

/** Every number in a word, an opinion or a reading is a probability. */
export interface Word extends Record<PrivateKind, number> {
  text: string;
  /** That a title for its finding would use this word. */
  salience: number;
  /** What the word must be masked as. Set by `markPrivate`. */
  private?: PrivateKind;
}

/** What both networks say of a finding. */
export interface Opinion {
  classes: Record<FindingClass | 'none', number>;
  topics: Record<Topic, number>;
  /** That it says a problem has been put right. */
  fixed: number;
}

/** What the reader makes of one phrase. */
export interface Reading extends Opinion {
  cue: number;
  tokens: number[];
  words: Word[];
  /** That this phrase states its finding best. */
  key: number;
  /** That it is about the same matter as the phrase before it, the one before that, and so on. */
  links: Float32Array;
}

/** What the judge makes of all the phrases of a matter, read as one text. */
export interface Judgement extends Opinion {
  /** That it is told as something that an earlier shift has reported. */
  returning: number;
  /** Of length 1, and alike for two mentions of one matter. */
  meaning: Float32Array;
}

export function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

/** The first item with the highest score. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  let winner: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > highest) [winner, highest] = [item, score];
  }
  return winner;
}
