import type { Finding } from '../analyst/analysis.ts';
import type { StoredFinding } from './findings.ts';
import { riskOf } from './risk.ts';

/** With no more of its words in common than this, a corrected passage says something else. */
const SAME_PASSAGE = 0.5;

/**
 * Pairs the findings of a corrected transcript with those of its other versions, one to one: the same cues, in much the
 * same words. A correction that makes a hazard of something has found a new thing.
 */
export function pairTwins(findings: Finding[], others: StoredFinding[]): Map<Finding, StoredFinding> {
  const byCue = Map.groupBy(
    others.flatMap((other) => other.cues.map((cue) => ({ cue, other }))),
    ({ cue }) => cue,
  );
  const pairs = findings.flatMap((finding) =>
    [...new Set(finding.cues.flatMap((cue) => byCue.get(cue) ?? []).map(({ other }) => other))]
      .filter((other) => riskOf(other) || !riskOf(finding))
      .map((other) => ({ finding, other, shared: sharedWords(finding.quote, other.quote) }))
      .filter(({ shared }) => shared > SAME_PASSAGE),
  );
  const twins = new Map<Finding, StoredFinding>();
  const taken = new Set<string>();
  for (const { finding, other } of pairs.sort((a, b) => b.shared - a.shared)) {
    if (twins.has(finding) || taken.has(other.fingerprint)) continue;
    twins.set(finding, other);
    taken.add(other.fingerprint);
  }
  return twins;
}

/** The share of the shorter text's words that the other has too. */
function sharedWords(...texts: [string, string]): number {
  const [one, other] = texts.map((text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu)));
  return one!.intersection(other!).size / Math.max(1, Math.min(one!.size, other!.size));
}
