import { mayBePrivate, textOf } from './privacy.ts';
import type { Reading, Word } from './reading.ts';
import { asTitle, endsSentence, withoutOpeners } from './titles.ts';

const MOST_WORDS = 60;
const FEWEST_WORDS = 4;

/**
 * What was said about a finding besides its title, in order. Questions and short replies are left out, and so is any
 * sentence that may hold a private detail: a summary is passed around, and the link leads to the rest.
 */
export function detailsOf(readings: Reading[], title: Word[]): string {
  const sentences: Word[][] = [[]];
  for (const [index, { words, cue }] of readings.entries()) {
    if (index > 0 && cue > readings[index - 1]!.cue + 1) sentences.push([]);
    for (const word of words) {
      if (!title.includes(word)) sentences.at(-1)!.push(word);
      if (endsSentence(word) || word === title[0]) sentences.push([]);
    }
  }
  let room = MOST_WORDS;
  return sentences
    .map(withoutOpeners)
    .filter((words) => words.length >= FEWEST_WORDS || /\d/.test(textOf(words)))
    .filter((words) => !words.some(mayBePrivate) && !words.at(-1)!.text.endsWith('?'))
    .filter((words) => (room -= words.length) >= 0)
    .map((words) => asTitle(textOf(words)).replace(/(?<![!…])$/, '.'))
    .join(' ');
}
