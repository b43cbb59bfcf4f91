import type { Word } from './words.ts';

/** A term is looked for in runs of up to this many words. */
const LONGEST_TERM = 6;
/** In letters. Shorter words sound like too many others. */
const SHORTEST_BY_SOUND = 6;
/** The model is at least this certain of a name that it knows. */
const KNOWN_NAME = 0.75;
/** Any other name may differ from a term in one of so many letters. */
const LETTERS_A_SLIP = 4;

/** Writes a site's terms the site's way: "kx 40" becomes "KX-40", and "Corrigan" "Korrigan". */
export class Respeller {
  readonly #byKey: Map<string, string>;
  readonly #bySound: Map<string, string>;

  constructor(terms: string[]) {
    this.#byKey = new Map(terms.map((term) => [keyOf(term), term.trim().replace(/\s+/g, ' ')]));
    // Codes and terms of several words often differ from their siblings in one sign, so those must match exactly.
    const names = [...this.#byKey].filter(([, term]) => /^\p{L}+$/u.test(term));
    this.#bySound = new Map(names.map(([key, term]) => [soundOf(key), term]));
  }

  respell(words: Word[]): Word[] {
    const respelled: Word[] = [];
    for (let start = 0; start < words.length;) {
      let found = { count: 1, words: [words[start]!] };
      const heard: Word[] = [];
      for (const word of words.slice(start, start + LONGEST_TERM)) {
        if (!keyOf(word.text)) break;
        heard.push(word);
        const term = this.#termFor(heard);
        if (term) found = { count: heard.length, words: rewrite([...heard], term) };
        if (/[.,;:!?]$/.test(word.text)) break;
      }
      respelled.push(...found.words);
      start += found.count;
    }
    return respelled;
  }

  #termFor(heard: Word[]): string | undefined {
    const key = heard.map((word) => keyOf(word.text)).join('');
    const exact = this.#byKey.get(key);
    if (exact || key.length < SHORTEST_BY_SOUND || heard.every((word) => word.common)) return exact;
    const sound = soundOf(key);
    const alike = this.#bySound.get(sound);
    const [{ text, certainty }] = heard as [Word];
    if (alike || heard.length > 1 || certainty >= KNOWN_NAME || !/^\p{Lu}\p{L}+\p{P}*$/u.test(text)) return alike;
    // The model made up a name that it is unsure of. A term with an ending, as in a plural, is no slip.
    const near = [...this.#bySound].filter(
      ([other]) => !sound.startsWith(other) && editDistance(sound, other) * LETTERS_A_SLIP <= other.length,
    );
    return near.length === 1 ? near[0]![1] : undefined;
  }
}

/** The fewest insertions, deletions and replacements that turn one into the other. */
export function editDistance(one: string | string[], other: string | string[]): number {
  let above = Array.from({ length: other.length + 1 }, (_, index) => index);
  for (const item of one) {
    const row = [above[0]! + 1];
    for (let index = 0; index < other.length; index++) {
      row.push(Math.min(row[index]! + 1, above[index + 1]! + 1, above[index]! + Number(item !== other[index])));
    }
    above = row;
  }
  return above.at(-1)!;
}

/** Only letters and numbers tell terms apart. A mark between digits is part of the number. */
function keyOf(text: string): string {
  return (
    text
      .normalize()
      .toLowerCase()
      .match(/\d[.,:/](?=\d)|[\p{L}\p{N}]/gu) ?? []
  ).join('');
}

/** Evens out spellings that cannot be told apart by ear. */
function soundOf(key: string): string {
  return key
    .replaceAll('ph', 'f')
    .replaceAll('c', 'k')
    .replaceAll('y', 'i')
    .replaceAll('z', 's')
    .replace(/(.)\1+/g, '$1');
}

function rewrite(heard: Word[], term: string): Word[] {
  const text = heard.map((word) => word.text).join(' ');
  const [, before, core, after] = /^([^\p{L}\p{N}]*)(.*?)([^\p{L}\p{N}]*)$/u.exec(text)!;
  const certainty = Math.min(...heard.map((word) => word.certainty));
  // An everyday word keeps its case: a term "IT" or "Press" does not change "it" or "press".
  if (core!.toLowerCase() === term.toLowerCase() && (heard[0]!.common || term === term.toLowerCase())) return heard;
  const spelled = `${before}${term}${term.endsWith(after!) ? '' : after}`;
  return spelled.split(' ').map((part, index) => ({
    ...heard[0]!,
    text: part,
    certainty,
    first: index ? heard.at(-1)!.last : heard[0]!.first,
    last: heard.at(-1)!.last,
  }));
}
