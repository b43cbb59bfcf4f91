import { type FindingClass, type Topic, TOPICS } from '../analysis.ts';
import { best, type Reading, sum, type Word } from './reading.ts';

/** A finding before it is worded. */
export interface Matter {
  class: FindingClass;
  topic: Topic;
  resolves: boolean;
  readings: Reading[];
  /** A language model's title, with its private words marked. */
  title?: Word[];
}

/** Probabilities, chosen on the held-out part of the training set. In doubt, a hazard is raised. */
export const THRESHOLDS = { relevant: 0.5, together: 0.5, resumed: 0.6, open: 0.5, hazard: 0.3, fixed: 0.5 };

const LONGEST_STRETCH = 16;
const RESUMABLE_MATTERS = 16;

export function findMatters(readings: Reading[]): Matter[] {
  const link = (earlier: number, later: number): number => readings[later]!.links[later - earlier - 1] ?? 0;
  const relevant = [...readings.keys()].filter((index) => 1 - readings[index]!.classes.none > THRESHOLDS.relevant);
  const groups: number[][] = [];
  for (const stretch of stretches(relevant, link)) {
    const meanLink = (group: number[]): number =>
      sum(group, (earlier) => sum(stretch, (later) => link(earlier, later))) / (group.length * stretch.length);
    const resumed = best(groups.slice(-RESUMABLE_MATTERS), meanLink);
    if (resumed && meanLink(resumed) > THRESHOLDS.resumed) resumed.push(...stretch);
    else groups.push(stretch);
  }
  return groups.map((group) => judge(group.map((index) => readings[index]!)));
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

function judge(readings: Reading[]): Matter {
  const weightOf = ({ key, classes }: Reading): number => (1 + key) * (1 - classes.none);
  const mean = (valueOf: (reading: Reading) => number): number =>
    sum(readings, (reading) => weightOf(reading) * valueOf(reading)) / sum(readings, weightOf);
  const action = mean(({ classes }) => classes.action);
  const suggestion = mean(({ classes }) => classes.suggestion);
  const topic = best(TOPICS, (candidate) => mean(({ topics }) => topics[candidate]))!;
  const isOpen = action + suggestion > (topic === 'safety' ? THRESHOLDS.hazard : THRESHOLDS.open);
  if (isOpen) return { class: action > suggestion ? 'action' : 'suggestion', topic, resolves: false, readings };
  return { class: 'info', topic, resolves: mean(({ fixed }) => fixed) > THRESHOLDS.fixed, readings };
}
