import type { Wording } from '../languages.ts';
import type { SummaryLine } from '../summary.ts';
import { figuresIn } from './numbers.ts';
import { maskedText, mayBePrivate, textOf } from './privacy.ts';
import type { Reading, Word } from './reading.ts';
import { capitalised, endsSentence, salienceOf, withoutOpeners } from './titles.ts';

const DETAIL_WORDS = 48;
const FEWEST_WORDS = 4;

/** The most that is taken from either side of a title to complete its sentence. */
const SURROUNDING_WORDS = 20;

/**
 * A finding's line in the summary: the sentence that its title is from, then the most telling of the others, as they
 * were said. Whatever may hold a private detail is left out: a summary is passed around, and the link leads to the rest.
 */
export function lineOf(readings: Reading[], title: Word[], wording: Wording): Omit<SummaryLine, 'finding'> {
  const sentences = sentencesOf(readings);
  const opening = sentences.find((words) => words.includes(title[0]!)) ?? [];
  const closing = sentences.find((words) => words.includes(title.at(-1)!)) ?? [];
  const [before, after] = [
    withoutOpeners(opening.slice(0, opening.indexOf(title[0]!))),
    closing.slice(closing.indexOf(title.at(-1)!) + 1),
  ].map((words) => (words.length > SURROUNDING_WORDS || words.some(mayBePrivate) ? '' : textOf(words))) as [
    string,
    string,
  ];
  const details = mostTelling(sentences.filter((words) => !words.some((word) => title.includes(word))));
  const core = maskedText(title, wording);
  const headline = after ? core : closed(core);
  return {
    before: capitalised(before),
    headline: before ? headline : capitalised(headline),
    after: [after && closed(after), ...details.map((words) => closed(capitalised(textOf(words))))].join(' '),
  };
}

function mostTelling(sentences: Word[][]): Word[][] {
  const statements = sentences
    .map(withoutOpeners)
    .filter((words) => words.length >= FEWEST_WORDS || /\d/.test(textOf(words)))
    .filter((words) => !words.some(mayBePrivate) && !textOf(words).endsWith('?'));
  // The last statement tends to say what is to be done, or how it ended.
  const worth = new Map(
    statements.map((words) => [
      words,
      salienceOf(words) / 2 + Math.min(figuresIn(textOf(words)).length, 2) + (words === statements.at(-1) ? 3 : 0),
    ]),
  );
  let room = DETAIL_WORDS;
  for (const words of statements.toSorted((one, other) => worth.get(other)! - worth.get(one)!)) {
    if (words.length > room) worth.delete(words);
    else room -= words.length;
  }
  return [...worth.keys()];
}

/** Text with no punctuation is cut at its cues. */
function sentencesOf(readings: Reading[]): Word[][] {
  const isPunctuated = readings.some(({ words }) => words.some(endsSentence));
  const sentences: Word[][] = [[]];
  for (const [index, { words, cue }] of readings.entries()) {
    if (!isPunctuated || cue > (readings[index - 1]?.cue ?? cue) + 1) sentences.push([]);
    for (const word of words) {
      sentences.at(-1)!.push(word);
      if (endsSentence(word)) sentences.push([]);
    }
  }
  return sentences;
}

function closed(text: string): string {
  return endsSentence({ text }) ? text : `${text.replace(/[,;:–—]$/, '').trimEnd()}.`;
}
