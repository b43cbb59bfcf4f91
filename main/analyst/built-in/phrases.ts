import { PHRASE_TOKENS } from '../../models/minilm/encoder.ts';
import type { Cue } from '../../transcript/cue.ts';
import { sentences } from '../../transcript/sentences.ts';

/** A cue, or a part of one that is too long to be about one matter. */
export interface Phrase {
  cue: number;
  words: { text: string; tokens: number[] }[];
}

const LONG_CUE_WORDS = 40;

/** The rest of a longer word is not read. Scripts without spaces put a whole sentence in one word. */
const WORD_CHARACTERS = 300;

export function* phrasesOf(cues: Cue[], encode: (word: string) => number[]): Iterable<Phrase> {
  for (const [index, { text }] of cues.entries()) {
    for (const sentence of wordsOf(text).length > LONG_CUE_WORDS ? sentences(text) : [text]) {
      const words = wordsOf(sentence);
      const limit = words.length > LONG_CUE_WORDS ? LONG_CUE_WORDS / 2 : LONG_CUE_WORDS;
      let phrase: Phrase = { cue: index + 1, words: [] };
      let room = PHRASE_TOKENS;
      for (const word of words) {
        const tokens = encode(word.slice(0, WORD_CHARACTERS)).slice(0, PHRASE_TOKENS);
        if (tokens.length > room || phrase.words.length === limit) {
          yield phrase;
          phrase = { cue: index + 1, words: [] };
          room = PHRASE_TOKENS;
        }
        phrase.words.push({ text: word, tokens });
        room -= tokens.length;
      }
      if (phrase.words.length > 0) yield phrase;
    }
  }
}

export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
