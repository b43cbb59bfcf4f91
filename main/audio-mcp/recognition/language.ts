import type { Impression } from '../../models/whisper/batch.ts';
import type { Window } from './windows.ts';

export interface Phrase {
  frames: Window;
  /** Set if the model is sure that this is speech, and of its language. */
  language?: string;
}

/** The likeliest language's probability is about 0.9 or more on speech, and mostly under 0.5 on noise. */
const SURE = 0.8;
const DOUBTFUL = 0.6;
/** What the model often calls noise, and with confidence. It calls spoken Norwegian `no`. */
const NYNORSK = 'nn';
/** People seldom change language, so the last one wins unless another is this many times as likely. */
const HABIT = 4;

/** Decides what language is spoken, among those that a site allows. */
export class Languages {
  readonly #allowed: string[];
  #last?: string;

  constructor(allowed: string[]) {
    this.#allowed = allowed;
  }

  sureOf(impression: Impression): string | undefined {
    return this.#candidates(impression).find(([code, probability]) => probability > SURE && code !== NYNORSK)?.[0];
  }

  choose(impression: Impression): string {
    const weight = ([code, probability]: [string, number]): number => probability * (code === this.#last ? HABIT : 1);
    this.#last = this.sureOf(impression) ?? this.#last;
    return this.#candidates(impression).reduce((best, other) => (weight(other) > weight(best) ? other : best))[0];
  }

  #candidates({ languages }: Impression): [string, number][] {
    return [...languages].filter(([code]) => !this.#allowed.length || this.#allowed.includes(code));
  }
}

export function soundsLikeNoLanguage({ languages }: Impression): boolean {
  return [...languages].every(([code, probability]) => probability < DOUBTFUL || code === NYNORSK);
}

/** One window for each language that is surely spoken. A phrase in doubt goes with the one before it. */
export function byLanguage(phrases: Phrase[]): Window[] {
  let current = phrases.find((phrase) => phrase.language)?.language;
  const groups = Map.groupBy(phrases, (phrase) => (current = phrase.language ?? current));
  return [...groups.values()].map((group) => group.flatMap((phrase) => phrase.frames));
}
