import { type Certainty, sameMatter } from '../analyst/matter.ts';
import type { StoredFinding } from '../findings/findings.ts';

export type Known = StoredFinding & { item_id: string };

/** How many earlier findings the analyst compares with a new one. */
const SHORTLIST = 24;

/** A stem that more findings have than this says nothing about which of them is meant. */
const COMMON = 250;

/** Finds the earlier matter that a finding repeats. Comparing is dear, so at a busy site shared words make a shortlist. */
export class Matcher {
  readonly #known: Known[] = [];
  readonly #byStem = new Map<string, Known[]>();

  constructor(known: Known[]) {
    for (const finding of known) this.add(finding);
  }

  add(finding: Known): void {
    this.#known.push(finding);
    for (const stem of stemsOf(finding)) {
      if (!this.#byStem.has(stem)) this.#byStem.set(stem, []);
      this.#byStem.get(stem)!.push(finding);
    }
  }

  match(finding: StoredFinding, certainty?: Certainty): Known | undefined {
    const candidates = this.#shortlist(finding);
    return candidates[sameMatter(finding, candidates, certainty) ?? -1];
  }

  #shortlist(finding: StoredFinding): Known[] {
    if (this.#known.length <= SHORTLIST) return this.#known;
    const scores = new Map<Known, number>();
    for (const stem of stemsOf(finding)) {
      const sharing = this.#byStem.get(stem) ?? [];
      if (sharing.length > COMMON) continue;
      const rarity = Math.log(1 + this.#known.length / sharing.length);
      for (const known of sharing) scores.set(known, (scores.get(known) ?? 0) + rarity);
    }
    return [...scores]
      .sort(([, a], [, b]) => b - a)
      .slice(0, SHORTLIST)
      .map(([known]) => known);
  }
}

/** Numbers, and the starts of words. */
function stemsOf({ title, quote }: StoredFinding): Set<string> {
  const terms = `${title} ${quote}`.toLowerCase().match(/\d+|\p{L}{3,}/gu) ?? [];
  return new Set(terms.map((term) => term.slice(0, 4)));
}
