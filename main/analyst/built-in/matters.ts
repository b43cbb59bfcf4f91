import { type FindingClass, type Topic, TOPICS } from '../analysis.ts';
import { group } from './grouping.ts';
import type { Network } from './network.ts';
import { best, type Judgement, type Opinion, type Reading, sum, type Word } from './reading.ts';

/** A finding before it is worded. */
export interface Matter {
  class: FindingClass;
  topic: Topic;
  resolves: boolean;
  readings: Reading[];
  judgement: Judgement;
  /** A language model's title, with its private words marked. */
  title?: Word[];
}

/** Probabilities, chosen on handovers that were not trained on. In doubt, a hazard is raised. */
const THRESHOLDS = { open: 0.7, safety: 0.4, perhapsSafety: 0.2, hazard: 0.4, fixed: 0.3 };

/** The judge's share in each decision. The reader, which has heard the talk around the matter, has the rest. */
const JUDGE_SHARE = 0.6;

/** Talk is a meeting if less than this share of it is about any matter. It may raise so many for each hour or so. */
const MEETING = { share: 0.4, openMatters: 25, phrases: 1500 };

export async function findMatters(network: Pick<Network, 'judge'>, readings: Reading[]): Promise<Matter[]> {
  const matters: Matter[] = [];
  for (const phrases of group(readings)) matters.push(decide(phrases, await network.judge(phrases)));
  const isMeeting = sum(matters, (matter) => matter.readings.length) < MEETING.share * readings.length;
  return isMeeting ? withinAttention(matters, readings.length) : matters;
}

type Evidence = Pick<Matter, 'readings' | 'judgement'>;

/** What the two networks together make of a matter. Of its phrases, those that state it count most. */
function belief({ readings, judgement }: Evidence, valueOf: (opinion: Opinion) => number): number {
  const weightOf = ({ key, classes }: Reading): number => (1 + key) * (1 - classes.none);
  const read = sum(readings, (reading) => weightOf(reading) * valueOf(reading)) / sum(readings, weightOf);
  return JUDGE_SHARE * valueOf(judgement) + (1 - JUDGE_SHARE) * read;
}

export function decide(readings: Reading[], judgement: Judgement): Matter {
  const evidence = { readings, judgement };
  const chanceOf = (topic: Topic): number => belief(evidence, ({ topics }) => topics[topic]);
  const safety = chanceOf('safety');
  const topic = safety > THRESHOLDS.safety ? 'safety' : best(TOPICS, chanceOf)!;
  const openness = belief(evidence, ({ classes }) => classes.action + classes.suggestion);
  if (openness < (safety > THRESHOLDS.perhapsSafety ? THRESHOLDS.hazard : THRESHOLDS.open))
    return { ...evidence, class: 'info', topic, resolves: belief(evidence, ({ fixed }) => fixed) > THRESHOLDS.fixed };
  const isAction = belief(evidence, ({ classes }) => classes.action - classes.suggestion) > 0;
  return { ...evidence, class: isAction ? 'action' : 'suggestion', topic, resolves: false };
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
      matter.topic === 'safety' ? 2 : belief(matter, ({ classes }) => classes.action + classes.suggestion / 2),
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
