import type { Finding } from './analysis.ts';
import { best, sum } from './built-in/reading.ts';
import RULE from './weights/joining.json' with { type: 'json' };

/** Names the judge that ships. The meanings that two different judges give cannot be compared. */
export const EDITION: string = RULE.edition;

/** What `Finding.signature` holds, as JSON. A weight is the probability that a title would use the word. */
export interface Signature {
  edition?: string;
  /** The probability that an earlier shift has reported the matter, from how it is told. */
  returning?: number;
  /** The judge's embedding in signed bytes, as base64. */
  meaning: string;
  terms: [term: string, weight: number][];
  /** `thing` is the word before the number, as in "dock 4", or empty. */
  numbers: [number: string, weight: number, thing: string][];
}

type Signed = Pick<Finding, 'signature' | 'topic'>;
type Evidence = typeof RULE.weights;

/**
 * In log odds. A wrong join hides a new problem behind an old one, so it must be `likely`. What is only `possible` is
 * worth a reviewer's glance.
 */
const ENOUGH = { likely: 1, possible: -1.5 };
export type Certainty = keyof typeof ENOUGH;

/** The index of the candidate that is about the same matter as `finding`. An empty signature matches nothing. */
export function sameMatter(finding: Signed, candidates: Signed[], certainty: Certainty = 'likely'): number | undefined {
  const odds = candidates.map((candidate) => {
    const evidence = compare(finding, candidate);
    if (!evidence) return -Infinity;
    return RULE.bias + sum(Object.keys(evidence) as (keyof Evidence)[], (name) => RULE.weights[name] * evidence[name]);
  });
  return best(
    [...odds.keys()].filter((index) => odds[index]! > ENOUGH[certainty]),
    (index) => odds[index]!,
  );
}

/** True of an empty signature too. `Analyst.sign` gives a current one. */
export function isOutdated({ signature }: Pick<Finding, 'signature'>): boolean {
  return !signature.startsWith(`{"edition":"${EDITION}"`);
}

/** Undefined where the two cannot be one matter. */
export function compare(later: Signed, earlier: Signed): Evidence | undefined {
  if (!later.signature || !earlier.signature) return undefined;
  const [one, other] = [later, earlier].map(({ signature }) => JSON.parse(signature)) as [Signature, Signature];
  if (namesAnotherUnit(one, other)) return undefined;
  const pairs = one.numbers.flatMap(([number, weight]) =>
    other.numbers.map(([otherNumber, otherWeight]) => ({
      isSame: number === otherNumber,
      weight: weight * otherWeight,
    })),
  );
  const strongest = (isSame: boolean): number =>
    pairs.reduce((most, pair) => (pair.isSame === isSame ? Math.max(most, pair.weight) : most), 0);
  const terms = termOverlap(one.terms, other.terms);
  return {
    meaning: one.edition === other.edition ? cosine(one.meaning, other.meaning) : terms,
    terms,
    returning: one.returning ?? 0,
    topic: Number(later.topic === earlier.topic),
    sharedNumber: Math.sqrt(strongest(true)),
    otherNumber: strongest(true) > 0 ? 0 : Math.sqrt(strongest(false)),
  };
}

/** Dock 4 is not dock 7, however alike their faults are. */
function namesAnotherUnit(one: Signature, other: Signature): boolean {
  const lacks = ({ numbers }: Signature, wanted: string): boolean => numbers.every(([number]) => number !== wanted);
  return one.numbers.some(([number, , thing]) =>
    other.numbers.some(
      ([otherNumber, , otherThing]) =>
        thing !== '' && thing === otherThing && lacks(other, number) && lacks(one, otherNumber),
    ),
  );
}

function cosine(...meanings: [string, string]): number {
  const [one, other] = meanings.map((meaning) => new Int8Array(Buffer.from(meaning, 'base64'))) as [
    Int8Array,
    Int8Array,
  ];
  return one.reduce((total, value, index) => total + value * other[index]!, 0) / 127 ** 2;
}

function termOverlap(one: Signature['terms'], other: Signature['terms']): number {
  const shared = sum(one, ([term, weight]) =>
    Math.sqrt(weight * Math.max(0, ...other.filter(([otherTerm]) => alike(term, otherTerm)).map(([, value]) => value))),
  );
  const [oneTotal, otherTotal] = [one, other].map((terms) => sum(terms, ([, weight]) => weight));
  return Math.sqrt(shared / (Math.sqrt(oneTotal! * otherTotal!) + 0.2));
}

/** Forms of one word, or a compound and its part: "leaks" and "leaking", "Erdungsgerät" and "Erdung". */
function alike(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  const stem = short.length > 4 ? short.replace(/(?:ing|ed|en|e?s|e)$/, '') : short;
  if (stem.length < 4) return long === short || long === `${short}s`;
  return long.startsWith(stem.slice(0, 6)) || long.endsWith(short) || (stem.length > 4 && long.includes(stem));
}
