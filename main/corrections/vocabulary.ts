import { diffArrays } from 'diff';
import type { Cue } from '../transcript/cue.ts';

/** A term that recognition could be told about, so that it is heard right next time. */
export interface VocabularyOffer {
  term: string;
  /** What stood there before. */
  heard: string;
}

/** Longer changes are rewording, not a misheard term. */
const MOST_WORDS = 3;
const MOST_OFFERS = 20;

/** A code, an abbreviation, a name, or a long word. Short ones are mostly grammar. */
const TERM = /\p{L}.*\d|\d.*\p{L}|\p{Lu}.*\p{Lu}|\p{Lu}\p{L}{5}|\p{L}{7}/u;

/** Offers what replaced other words, if it looks like a term and the transcript had it nowhere right. */
export function vocabularyOffers(before: Cue[], after: Cue[], known: string[]): VocabularyOffer[] {
  const familiar = new Set(before.flatMap(({ text }) => wordsOf(text.toLowerCase())));
  const isTerm = (word: string): boolean => !familiar.has(word.toLowerCase()) && TERM.test(word);
  const listed = new Set(known.map((term) => term.toLowerCase()));
  const offers = after
    .flatMap(({ text }, index) => replacements(before[index]!.text, text))
    .filter(({ term }) => term.length <= 64 && wordsOf(term).some(isTerm) && !listed.has(term.toLowerCase()));
  return [...new Map(offers.map((offer) => [offer.term.toLowerCase(), offer])).values()].slice(0, MOST_OFFERS);
}

function replacements(before: string, after: string): VocabularyOffer[] {
  if (before === after) return [];
  const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: 200 }) ?? [];
  return changes.flatMap(({ added, value }, index) => {
    const earlier = changes[index - 1];
    const replaces = added && earlier?.removed && value.length <= MOST_WORDS;
    return replaces ? { term: value.join(' '), heard: earlier.value.join(' ') } : [];
  });
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+(?:[-/.'’][\p{L}\p{N}]+)*/gu) ?? [];
}
