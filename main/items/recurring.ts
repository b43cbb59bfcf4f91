import { DAY, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';

export interface RecurringMatter {
  matter_id: string;
  /** In how many shifts it came up. */
  shifts: number;
}

const SPAN = 90 * DAY;

/** Bounds the work. A site that hands over three times a day has fewer than this in 90 days. */
const LATEST_FINDINGS = 5000;

/** The ten matters that came up in the most shifts lately, whether or not they were closed in between. */
export function recurringMatters(db: Database, now: Date, site?: string): RecurringMatter[] {
  const sql = `SELECT matter_id, count(DISTINCT concat(labels ->> 'shift_date', ' ', labels ->> 'shift')) AS shifts
    FROM (
      SELECT id, artifact_id, created_at FROM findings ${site ? 'WHERE site = ?' : ''} ORDER BY rowid DESC LIMIT ?
    ) latest
    CROSS JOIN mentions ON finding_id = latest.id
    CROSS JOIN items ON items.id = item_id
    CROSS JOIN artifacts ON artifacts.id = artifact_id
    WHERE latest.created_at >= ? AND role <> 'fix'
    GROUP BY matter_id HAVING shifts > 1 ORDER BY shifts DESC, max(latest.created_at) DESC LIMIT 10`;
  return db.all(sql, ...(site ? [site] : []), LATEST_FINDINGS, timestamp(now, -SPAN));
}
