import type { Word } from './words.ts';

/** A point in the tree of all the terms' letters. */
interface Branch {
  next: Map<string, Branch>;
  /** The term that ends here. */
  term?: string;
}

/** How far a text has got with spelling a term. */
export interface Spelling {
  branch: Branch;
  /** The bonus given so far, which is taken back unless a term is completed. */
  advance: number;
}

/** In log probability. The model finds a long, strange term far less likely than one that it has a token for. */
const BONUS = { aLetter: 1.3, mostAToken: 3.3, most: 10 };
/** Letters and digits that continue a word. */
const INSIDE_WORD = /^[\p{L}\p{N}]/u;

/**
 * A site's names and codes. They get a bonus where the model itself considers them, and so cannot appear where nothing
 * like them was said. Listing them in the model's prompt would make it recite them on unclear speech, and skip more.
 */
export class Vocabulary {
  readonly #root: Branch = { next: new Map() };

  constructor(terms: string[]) {
    for (const term of terms) {
      let branch = this.#root;
      for (const letter of lettersOf(term)) {
        if (!branch.next.has(letter)) branch.next.set(letter, { next: new Map() });
        branch = branch.next.get(letter)!;
      }
      if (branch !== this.#root) branch.term ??= term.trim().replace(/\s+/g, ' ');
    }
  }

  get empty(): boolean {
    return !this.#root.next.size;
  }

  /** Where one more token's text leads, and what that adds to a score. The end of a text is the empty one. */
  follow(from: Spelling | undefined, text: string): { spelling?: Spelling; bonus: number } {
    const completed = from?.branch.term !== undefined && !INSIDE_WORD.test(text);
    const owed = completed ? 0 : (from?.advance ?? 0);
    const continued = from && !completed && !/^$|[.,;:!?]/.test(text) ? spell(from, text) : undefined;
    const spelling =
      continued ?? (/^\s\S*[\p{L}\p{N}]/u.test(text) ? spell({ branch: this.#root, advance: 0 }, text) : undefined);
    return { spelling, bonus: (spelling?.advance ?? 0) - owed };
  }

  /** Gives terms their own capitals, spaces and hyphens: "kx 40" becomes "KX-40". */
  respell(words: Word[]): Word[] {
    const respelled: Word[] = [];
    for (let start = 0; start < words.length;) {
      let found = { count: 1, words: [words[start]!] };
      let branch: Branch | undefined = this.#root;
      for (let end = start; branch && end < words.length; end++) {
        branch = walk(branch, words[end]!.text);
        const heard = words.slice(start, end + 1);
        if (branch?.term && heard.every((word) => lettersOf(word.text)))
          found = { count: heard.length, words: rewrite(heard, branch.term) };
        if (/[.,;:!?]$/.test(words[end]!.text)) break;
      }
      respelled.push(...found.words);
      start += found.count;
    }
    return respelled;
  }
}

function lettersOf(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function walk(from: Branch, text: string): Branch | undefined {
  let branch: Branch | undefined = from;
  for (const letter of lettersOf(text)) branch = branch?.next.get(letter);
  return branch;
}

function spell(from: Spelling, text: string): Spelling | undefined {
  const branch = walk(from.branch, text);
  const bonus = Math.min(lettersOf(text).length * BONUS.aLetter, BONUS.mostAToken);
  return branch && { branch, advance: Math.min(from.advance + bonus, BONUS.most) };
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
