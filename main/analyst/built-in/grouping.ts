import { best, type Reading, sum } from './reading.ts';

/** Probabilities, chosen on handovers that were not trained on. */
const THRESHOLDS = { relevant: 0.4, together: 0.4, resumed: 0.35 };

const LONGEST_STRETCH = 16;
const RESUMABLE_MATTERS = 16;

/** The phrases of each matter. Talk that is about no matter is left out. */
export function group(readings: Reading[]): Reading[][] {
  const link = (earlier: number, later: number): number => readings[later]!.links[later - earlier - 1] ?? 0;
  const relevant = [...readings.keys()].filter((index) => 1 - readings[index]!.classes.none > THRESHOLDS.relevant);
  const groups: number[][] = [];
  for (const stretch of stretches(relevant, link)) {
    const meanLink = (phrases: number[]): number =>
      sum(phrases, (earlier) => sum(stretch, (later) => link(earlier, later))) / (phrases.length * stretch.length);
    const resumed = best(groups.slice(-RESUMABLE_MATTERS), meanLink);
    if (resumed && meanLink(resumed) > THRESHOLDS.resumed) resumed.push(...stretch);
    else groups.push(stretch);
  }
  return groups.map((phrases) => phrases.map((index) => readings[index]!));
}

/** Cuts a run of phrases where that agrees best with the links between all pairs in each part. */
function stretches(phrases: number[], link: (earlier: number, later: number) => number): number[][] {
  const cuts = [{ score: 0, from: 0 }];
  /** The agreement within the stretch from each phrase up to the current one. */
  const agreement: number[] = [];
  phrases.forEach((later, last) => {
    let cut = { score: cuts[last]!.score, from: last };
    let gain = 0;
    agreement[last] = 0;
    for (let from = last - 1; from >= 0 && last - from < LONGEST_STRETCH; from--) {
      gain += (link(phrases[from]!, later) - THRESHOLDS.together) / (last - from);
      agreement[from]! += gain;
      const score = cuts[from]!.score + agreement[from]!;
      if (score > cut.score) cut = { score, from };
    }
    cuts.push(cut);
  });
  const found: number[][] = [];
  for (let end = phrases.length; end > 0; end = cuts[end]!.from) found.push(phrases.slice(cuts[end]!.from, end));
  return found.reverse();
}
