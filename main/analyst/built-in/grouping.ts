import { type FindingClass, type Topic, TOPICS } from '../analysis.ts';
import { statedOutright } from './outright.ts';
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
const THRESHOLDS = { relevant: 0.5, together: 0.4, resumed: 0.45, open: 0.6, hazard: 0.4, fixed: 0.5 };

/** Talk is a meeting if less than this share of it is about any matter. It may raise so many for each hour or so. */
const MEETING = { share: 0.4, openMatters: 25, phrases: 1500 };

const LONGEST_STRETCH = 16;
const RESUMABLE_MATTERS = 16;

export function findMatters(readings: Reading[]): Matter[] {
  const link = (earlier: number, later: number): number => readings[later]!.links[later - earlier - 1] ?? 0;
  const relevant = [...readings.keys()].filter((index) => isRelevant(readings[index]!));
  const groups: number[][] = [];
  for (const stretch of stretches(relevant, link)) {
    const meanLink = (group: number[]): number =>
      sum(group, (earlier) => sum(stretch, (later) => link(earlier, later))) / (group.length * stretch.length);
    const resumed = best(groups.slice(-RESUMABLE_MATTERS), meanLink);
    if (resumed && meanLink(resumed) > THRESHOLDS.resumed) resumed.push(...stretch);
    else groups.push(stretch);
  }
  const matters = groups.map((group) => judge(group.map((index) => readings[index]!)));
  return relevant.length < MEETING.share * readings.length ? withinAttention(matters, readings.length) : matters;
}

function isRelevant(reading: Reading): boolean {
  return 1 - reading.classes.none > THRESHOLDS.relevant || statedOutright(reading) !== undefined;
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

/** The mean over a matter's phrases, in which those that state it count most. */
function meanOf(readings: Reading[], valueOf: (reading: Reading) => number): number {
  const weightOf = ({ key, classes }: Reading): number => (1 + key) * (1 - classes.none);
  return sum(readings, (reading) => weightOf(reading) * valueOf(reading)) / sum(readings, weightOf);
}

function opennessOf(readings: Reading[]): number {
  return meanOf(readings, ({ classes }) => classes.action + classes.suggestion);
}

function judge(readings: Reading[]): Matter {
  const topic = best(TOPICS, (candidate) => meanOf(readings, ({ topics }) => topics[candidate]))!;
  if (opennessOf(readings) < (topic === 'safety' ? THRESHOLDS.hazard : THRESHOLDS.open)) {
    // With more said about it, the matter may have been withdrawn or put right, and only the network can tell.
    const stated = readings.length === 1 ? statedOutright(readings[0]!) : undefined;
    if (stated) return { ...stated, resolves: false, readings };
    return { class: 'info', topic, resolves: meanOf(readings, ({ fixed }) => fixed) > THRESHOLDS.fixed, readings };
  }
  const isAction = meanOf(readings, ({ classes }) => classes.action - classes.suggestion) > 0;
  return { class: isAction ? 'action' : 'suggestion', topic, resolves: false, readings };
}

/**
 * A meeting throws up ideas that nobody means as a request. Only the likeliest stay open, work before ideas, and the
 * rest are kept as information. No hazard is ever put aside this way.
 */
function withinAttention(matters: Matter[], phraseCount: number): Matter[] {
  const open = matters.filter((matter) => matter.class !== 'info');
  const weights = new Map(
    open.map((matter) => [
      matter,
      matter.topic === 'safety' ? 2 : meanOf(matter.readings, ({ classes }) => classes.action + classes.suggestion / 2),
    ]),
  );
  const surplus = new Set(
    open
      .sort((one, other) => weights.get(other)! - weights.get(one)!)
      .slice(MEETING.openMatters * Math.ceil(phraseCount / MEETING.phrases))
      .filter(({ topic }) => topic !== 'safety'),
  );
  return matters.map((matter) => (surplus.has(matter) ? { ...matter, class: 'info' } : matter));
}
