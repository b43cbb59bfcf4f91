import { wordsOf } from './phrases.ts';
import { best, PRIVATE_KINDS, type PrivateKind, type Reading, type Word } from './reading.ts';

/**
 * A word is masked from `LIKELY` on, which is low because a leak costs more than a lost word. `NEARBY` is enough beside a
 * private word, and `POSSIBLE` for one that repeats a name, or to keep its sentence out of the summary.
 */
const LIKELY = 0.1;
const NEARBY = 0.04;
const POSSIBLE = 0.01;

/** A word that is this clearly a name is known as one in the whole transcript. */
const CLEAR = 0.5;

const FORM_OF_ADDRESS = /^(?:(?:Mrs?|Ms|Dr|Hr)\.?|Miss|Herrn?|Frau)$/;

const DIGIT =
  'zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple|null|eins|zwei|zwo|drei|vier|fünf|sechs|sieben|acht|neun';
const DOMAIN_END = 'com|org|net|de|at|ch|uk|eu|io|info|example';

/** Contact details that their form gives away. Any other number may be an order or a batch, so the network decides. */
const CONTACT = new RegExp(
  [
    String.raw`[^\s@]{1,64}@[\p{L}\d-]{1,63}\.\p{L}`,
    String.raw`(?:\S{1,30} (?:dot|punkt|underscore|unterstrich) ){0,3}\S{1,64} (?:at|ät|et) (?:\S{1,30} ){0,2}?\S{1,40}(?: dot | punkt |\.)(?:co(?: dot |\.))?(?:${DOMAIN_END})\b`,
    String.raw`(?<![\w.,-])(?:\+\d|\(?0[1-9])(?:[ /()-]{0,2}\d){7,13}(?![\w-])`,
    String.raw`(?<![\w.,-])\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}\b`,
    String.raw`\b(?:(?:${DIGIT})[, -]{1,2}){6,14}(?:${DIGIT})\b`,
  ].join('|'),
  'giu',
);

/** Decides which words are private, from the network's opinion, their form, and the rest of the transcript. */
export function markPrivate(readings: Reading[], speakers: string[]): void {
  const words = readings.flatMap((reading) => reading.words);
  const names = new Set(speakers.flatMap(wordsOf).map(bare));
  for (const word of words) if (word.name > CLEAR) names.add(bare(word.text));
  const hasCapitals = words.some(({ text }) => /^\p{Lu}/u.test(text));
  for (const word of words) {
    // Where there are capitals, a name has one.
    if (hasCapitals && !names.has(bare(word.text)) && /^\p{Ll}+\P{L}*$/u.test(word.text)) word.name = 0;
    const kind = best(PRIVATE_KINDS, (candidate) => word[candidate])!;
    if (word[kind] > LIKELY) word.private = kind;
  }
  markContacts(words);
  words.forEach((word, index) => {
    const isAddressed = FORM_OF_ADDRESS.test(words[index - 1]?.text ?? '');
    if (isAddressed && (word.name > NEARBY || /^\p{Lu}/u.test(word.text))) word.private ??= 'name';
  });

  for (const word of words) if (word.name > POSSIBLE && names.has(bare(word.text))) word.private ??= 'name';

  for (const { words: phrase } of readings) {
    const isPersonal = phrase.some((word) => word.private === 'name' || word.private === 'health');
    for (const word of phrase) if (isPersonal && word.health > NEARBY) word.private ??= 'health';
    for (const order of [phrase, phrase.toReversed()]) {
      order.forEach((word, index) => {
        // A written address is whole in one word.
        const kind = order[index - 1]?.text.includes('@') ? undefined : order[index - 1]?.private;
        if (kind && word[kind] > NEARBY) word.private ??= kind;
      });
    }
  }
}

function markContacts(words: Word[]): void {
  let [next, offset] = [0, 0];
  for (const match of textOf(words).matchAll(CONTACT)) {
    for (; offset < match.index + match[0].length; offset += words[next++]!.text.length + 1) {
      if (offset + words[next]!.text.length > match.index) words[next]!.private = 'contact';
    }
  }
}

/** A word without its case, its punctuation or a possessive ending. */
export function bare(word: string): string {
  return /[\p{L}\p{N}]+/u.exec(word)?.[0].toLowerCase() ?? '';
}

export function mayBePrivate(word: Word): boolean {
  return word.private !== undefined || PRIVATE_KINDS.some((kind) => word[kind] > POSSIBLE);
}

export function textOf(words: Word[]): string {
  return words.map(({ text }) => text).join(' ');
}

/** Each run of private words becomes one placeholder, which keeps the punctuation or `'s` that ended the run. */
export function maskedText(words: Word[], placeholders: Record<PrivateKind, string>): string {
  return words
    .flatMap((word, index) => {
      if (!word.private) return word.text;
      if (words[index + 1]?.private === word.private) return [];
      return `[${placeholders[word.private]}]${/(?:['’](?:s|ll|d))?[.,;:!?]?$/.exec(word.text)![0]}`;
    })
    .join(' ');
}
