import { bare } from './privacy.ts';
import { best, type Reading, sum, type Word } from './reading.ts';

const TITLE_WORDS = 18;
const CLAUSE_WORDS = 12;

/** Words that only get a sentence going. */
const OPENERS = new Set(
  `ah actually also and anyway basically but er erm hm look now oh ok okay plus right so then uh um well yeah yep yes
   aber ach äh ähm genau gut ja jo na naja nee und übrigens alors bon et euh mais bueno pero pues y`.split(/\s+/),
);

/** Where a long clause may be cut. */
const CONJUNCTIONS = new Set('and because but so which aber denn und weil et mais y pero porque'.split(' '));

interface Clause {
  words: Word[];
  reading: Reading;
}

/**
 * The run of whole clauses that holds most of what the finding is about, and least else. Keeping the words together
 * keeps their figures and negations as they were said.
 */
export function titleWords(readings: Reading[]): Word[] {
  const clauses = readings.flatMap(clausesOf);
  const candidates = clauses.flatMap((_, first) =>
    [1, 2, 3, 4].map((count) => clauses.slice(first, first + count)).filter(isOneUtterance),
  );
  const whole = salienceOf(clauses.flatMap((clause) => clause.words));
  const chosen = best(candidates, (candidate) => {
    const words = trimmed(candidate);
    const cost =
      0.3 * words.length + 0.6 * Math.max(words.length - 12, 0) + sum(words, (word) => (word.private ? 1 : 0));
    const overlap = salienceOf(words) / (cost + whole);
    const key = Math.max(...candidate.map(({ reading }) => reading.key));
    const before = clauses[clauses.indexOf(candidate[0]!) - 1]?.words.at(-1);
    const faults = [
      words.length < 4,
      words.some(({ text }) => text.endsWith('?')),
      before !== undefined && !endsSentence(before) && !OPENERS.has(bare(before.text)),
      !/\p{P}$/u.test(words.at(-1)!.text),
    ];
    return overlap * (1 + 0.3 * key) * 0.85 ** sum(faults, Number);
  });
  return trimmed(chosen!);
}

export function asTitle(text: string): string {
  const title = text.length > 200 ? `${text.slice(0, 199).toWellFormed()}…` : text.replace(/[\s.,;:–—-]+$/, '');
  return title.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

export function endsSentence({ text }: Word): boolean {
  return /[.!?…。]["'”“’»«)]?$/.test(text);
}

export function withoutOpeners(words: Word[]): Word[] {
  const first = words.findIndex(
    ({ text }) => bare(text) !== '' && !OPENERS.has(text.replace(/[.,!]$/, '').toLowerCase()),
  );
  return words.slice(Math.max(first, 0));
}

function trimmed(clauses: Clause[]): Word[] {
  return withoutOpeners(clauses.flatMap(({ words }) => words));
}

function isOneUtterance(clauses: Clause[]): boolean {
  const isTogether = clauses.slice(1).every(({ reading }, index) => reading.cue - clauses[index]!.reading.cue <= 1);
  return clauses.length === 1 || (isTogether && trimmed(clauses).length <= TITLE_WORDS);
}

function clausesOf(reading: Reading): Clause[] {
  const parts: Word[][] = [[]];
  for (const word of reading.words) {
    parts.at(-1)!.push(word);
    if (/[,;:–—]$/.test(word.text) || endsSentence(word)) parts.push([]);
  }
  return parts.flatMap(cutAtConjunction).map((words) => ({ words, reading }));
}

function cutAtConjunction(words: Word[]): Word[][] {
  const place = words.findIndex(({ text }, index) => index > 3 && CONJUNCTIONS.has(text));
  if (words.length <= CLAUSE_WORDS || place < 0) return words.length > 0 ? [words] : [];
  return [words.slice(0, place), ...cutAtConjunction(words.slice(place))];
}

/** A word counts once, however often it is said. */
export function salienceOf(words: Word[]): number {
  const highest = new Map<string, number>();
  for (const { text, salience } of words) highest.set(bare(text), Math.max(salience, highest.get(bare(text)) ?? 0));
  return sum([...highest.values()], (salience) => salience);
}
