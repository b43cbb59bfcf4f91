import { bare, mayBePrivate } from './privacy.ts';
import { best, type Reading, sum, type Word } from './reading.ts';

const TITLE_WORDS = 22;
const TITLE_CHARACTERS = 140;
const CLAUSE_WORDS = 12;

/** Words that only get a sentence going. */
const OPENERS = new Set(
  `ah actually also and anyway basically but er erm hm look now oh ok okay plus right so then uh um well yeah yep yes
   aber ach äh ähm genau gut ja jo na naja nee und übrigens alors bon et euh mais bueno pero pues y`.split(/\s+/),
);

/** Where a long clause may be cut. */
const CONJUNCTIONS = new Set('and because but so which aber denn und weil et mais y pero porque'.split(' '));

/** Words that start a clause which leans on the one before it. */
const DEPENDENT = new Set('because if that where whether which who dass ob weil wenn was wo'.split(' '));
const PRONOUNS = new Set('he it she that they er es ihn sie'.split(' '));

/** Words that a title must not end on, where the speaker broke off after them. */
const DANGLING = /^(?:a|and|because|but|for|of|the|with|aber|dem|der|eine|für|und|weil),$/;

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
    const cost = 0.2 * words.length + 0.6 * Math.max(words.length - 16, 0) + 1.5 * words.filter(mayBePrivate).length;
    const key = Math.max(...candidate.map(({ reading }) => reading.key));
    const first = clauses.indexOf(candidate[0]!);
    const faults = faultsOf(words, clauses[first - 1]?.words ?? [], clauses[first + candidate.length]?.words ?? []);
    // A matter is named when it is brought up; later sentences only refer to it.
    const earliness = 1 - (0.2 * first) / clauses.length;
    return ((salienceOf(words) + 0.01) / (cost + whole)) * (1 + 0.5 * key) * earliness * 0.85 ** faults;
  });
  const words = trimmed(chosen!);
  return words.length > 1 && DANGLING.test(words.at(-1)!.text) ? words.slice(0, -1) : words;
}

/** How many signs there are that `words` would not be understood alone. */
function faultsOf(words: Word[], before: Word[], after: Word[]): number {
  const last = words.at(-1)!;
  const isCutShort = !endsSentence(last) && after.length > 0;
  const faults = [
    words.length < 4,
    words.length < 3,
    words.some(({ text }) => text.endsWith('?')),
    PRONOUNS.has(bare(words[0]!.text)),
    DEPENDENT.has(bare(words[0]!.text)),
    withoutOpeners(before).length > 0 && !endsSentence(before.at(-1)!),
    isCutShort,
    isCutShort && !CONJUNCTIONS.has(after[0]!.text),
    isCutShort && DEPENDENT.has(after[0]!.text),
    isCutShort && words.some(endsSentence),
  ];
  return sum(faults, Number);
}

export function asTitle(text: string): string {
  const shown =
    text.length > TITLE_CHARACTERS ? `${text.slice(0, TITLE_CHARACTERS).replace(/ \S*$/, '').toWellFormed()}…` : text;
  return capitalised(shown.replace(/(?<=[^\s.,;:–—-])[\s.,;:–—-]+$/, ''));
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}

export function endsSentence({ text }: { text: string }): boolean {
  return /[.!?…。]["'”“’»«)]?$/.test(text);
}

export function withoutOpeners(words: Word[]): Word[] {
  const first = words.findIndex(
    ({ text }) => bare(text) !== '' && !OPENERS.has(text.replace(/[.,!]$/, '').toLowerCase()),
  );
  return first < 0 ? [] : words.slice(first);
}

function trimmed(clauses: Clause[]): Word[] {
  const words = clauses.flatMap((clause) => clause.words);
  const rest = withoutOpeners(words);
  return rest.length > 0 ? rest : words;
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
