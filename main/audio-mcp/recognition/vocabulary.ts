/** A point in the tree of the terms' words, letter by letter. */
interface Branch {
  next: Map<string, Branch>;
  endsWord?: boolean;
}

/** How far a text has got with spelling a word of the vocabulary. */
export interface Spelling {
  branch: Branch;
  /** The bonus given so far, which is taken back unless the word is completed. */
  advance: number;
}

/** In log probability. The model finds a long, strange word far less likely than one that it has a token for. */
const BONUS = { aLetter: 1.3, mostAToken: 3.3, most: 10, singleToken: 1 };

/**
 * A site's names and codes. Their words get a bonus where the model itself considers them, and so cannot appear where
 * nothing like them was said. Numbers and lone letters get none: "Dock A" in the list must not overrule "dock B".
 * Listing the terms in the model's prompt would make it recite them on unclear speech, and skip more.
 */
export class Vocabulary {
  readonly #root: Branch = { next: new Map() };

  constructor(terms: string[]) {
    for (const word of terms.flatMap((term) => term.normalize().match(/\p{L}{2,}/gu) ?? [])) {
      let branch = this.#root;
      for (const letter of word.toLowerCase()) {
        if (!branch.next.has(letter)) branch.next.set(letter, { next: new Map() });
        branch = branch.next.get(letter)!;
      }
      branch.endsWord = true;
    }
  }

  get empty(): boolean {
    return !this.#root.next.size;
  }

  /** Where one more token's text leads, and what that adds to a score. The end of a text is the empty one. */
  follow(from: Spelling | undefined, text: string): { spelling?: Spelling; bonus: number } {
    const completed = from?.branch.endsWord && !/^\p{L}/u.test(text);
    const owed = completed ? 0 : (from?.advance ?? 0);
    const continued = from && !completed ? spell(from, text) : undefined;
    const spelling = continued ?? (text.startsWith(' ') ? spell({ branch: this.#root, advance: 0 }, text) : undefined);
    return { spelling, bonus: (spelling?.advance ?? 0) - owed };
  }
}

/** A word may be spelled across spaces and hyphens, as in "Tessa loop". */
function spell(from: Spelling, text: string): Spelling | undefined {
  if (!/^[ -]?\p{L}+$|^-$/u.test(text)) return undefined;
  const letters = text.toLowerCase().replace(/^[ -]/, '');
  let branch: Branch | undefined = from.branch;
  for (const letter of letters) branch = branch?.next.get(letter);
  const most = branch?.endsWord && !from.advance ? BONUS.singleToken : BONUS.mostAToken;
  const bonus = Math.min(letters.length * BONUS.aLetter, most);
  return branch && { branch, advance: Math.min(from.advance + bonus, BONUS.most) };
}
