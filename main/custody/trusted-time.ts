import { DAY, type Timestamp, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';
import { changeState, stateOf } from './state.ts';

/** A workstation can be off for a summer's shutdown. A longer leap is more likely a wrong year. */
const LONGEST_GAP = 90 * DAY;

/** A wrong date that shows on every screen is noticed within this long. */
const PROBATION = 14 * DAY;

/**
 * Whether it is safe to delete by this time. After a leap it is not, until the clock comes back, a person confirms it,
 * or it has run on from there for two weeks.
 */
export function observeClock(db: Database, time: Date): boolean {
  const now = timestamp(time);
  const { clock_seen_at, clock_doubted_since } = stateOf(db);
  const isNear = (earlier: Timestamp): boolean => Math.abs(time.getTime() - Date.parse(earlier)) <= LONGEST_GAP;
  const since = clock_doubted_since && isNear(clock_doubted_since) ? clock_doubted_since : now;
  const isTrusted = isNear(clock_seen_at ?? now) || timestamp(since, PROBATION) <= now;
  if (isTrusted) trustClock(db, time);
  else changeState(db, { clock_doubted_since: since });
  return isTrusted;
}

export function trustClock(db: Database, time: Date): void {
  const now = timestamp(time);
  db.transaction(() => {
    changeState(db, { clock_seen_at: now, clock_doubted_since: null });
    // A time before the oldest artifact is itself the wrong one.
    db.run(
      `INSERT OR IGNORE INTO postdated SELECT id, ? FROM artifacts
       WHERE created_at > ? AND (SELECT min(created_at) FROM artifacts) < ?`,
      now,
      timestamp(time, DAY),
      timestamp(time, LONGEST_GAP),
    );
  });
}
