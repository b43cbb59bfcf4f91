import { DAY, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';

export interface RecurringMatter {
  matter_id: string;
  /** In how many shifts it came up. */
  shifts: number;
}

const SPAN = 90 * DAY;

/** Bounds the work. A site that hands over three times a day makes about a third as many in 90 days. */
const LATEST_MENTIONS = 5000;

/** The ten matters that came up in the most shifts lately, whether or not they were closed in between. */
export function recurringMatters(db: Database, now: Date, site = ''): RecurringMatter[] {
  const sql = `SELECT matter_id, count(DISTINCT concat(labels ->> 'shift_date', ' ', labels ->> 'shift')) AS shifts
    FROM (
      SELECT matter_id, finding_id FROM mentions CROSS JOIN items ON items.id = item_id
      WHERE role <> 'fix' AND ? IN ('', site) ORDER BY mentions.rowid DESC LIMIT ?
    ) JOIN findings ON findings.id = finding_id JOIN artifacts ON artifacts.id = artifact_id
    WHERE findings.created_at >= ?
    GROUP BY matter_id HAVING shifts > 1 ORDER BY shifts DESC, max(findings.created_at) DESC LIMIT 10`;
  return db.all(sql, site, LATEST_MENTIONS, timestamp(now, -SPAN));
}
