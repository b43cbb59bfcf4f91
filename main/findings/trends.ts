import { type Topic, TOPICS } from '../analyst/analysis.ts';
import { type Timestamp, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';

export const PERIODS = ['day', 'week', 'month'] as const;
export type Period = (typeof PERIODS)[number];

export interface TopicCounts extends Record<Topic, number> {
  /** When the period starts. */
  from: Timestamp;
}

const LENGTH: Record<Period, number> = { day: 14, week: 12, month: 12 };

/** In the workstation's time zone. A week starts on Monday. */
function startOf(period: Period, now: Date, ago: number): Timestamp {
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  if (period === 'month') return timestamp(new Date(year, month - ago));
  return timestamp(new Date(year, month, day - (period === 'day' ? ago : ((now.getDay() + 6) % 7) + 7 * ago)));
}

/**
 * How many findings were put to people, oldest period first. A finding is raised once, so copies of a transcript add none.
 * Each count is one range of an index, which is several times quicker than grouping.
 */
export function countByTopic(db: Database, now: Date, period: Period, site?: string): TopicCounts[] {
  const sql = `SELECT count(*) FROM findings
    WHERE request_id IS NOT NULL AND topic = ? AND created_at >= ? AND created_at < ? ${site ? 'AND site = ?' : ''}`;
  return Array.from({ length: LENGTH[period] }, (_, index) => {
    const ago = LENGTH[period] - 1 - index;
    const [from, until] = [startOf(period, now, ago), startOf(period, now, ago - 1)];
    const counts = TOPICS.map((topic) => [topic, db.value(sql, topic, from, until, ...(site ? [site] : []))]);
    return { from, ...(Object.fromEntries(counts) as Record<Topic, number>) };
  });
}
