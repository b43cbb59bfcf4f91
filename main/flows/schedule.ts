import { type Clock, MINUTE, timestamp } from '../base/clock.ts';
import type { Database } from '../db/database.ts';
import { nextDueTime } from './cron.ts';
import type { Flows } from './flows.ts';
import type { Runner } from './runner.ts';

/**
 * Starts every flow that is due, once, however many due times were slept through. Due times live in the database, so
 * calling this twice does no harm and a missed call loses nothing.
 */
export function startDueFlows({
  db,
  flows,
  runner,
  clock,
}: {
  db: Database;
  flows: Flows;
  runner: Runner;
  clock: Clock;
}): void {
  const now = clock();
  for (const flow of flows.list()) {
    const schedule = flow.definition.schedule_config;
    if (!schedule || !flow.next_due_at) continue;
    const upcoming = nextDueTime(schedule, now);
    if (flow.next_due_at <= timestamp(now)) {
      const until = timestamp(now, -MINUTE) < flow.next_due_at ? flow.next_due_at : timestamp(now);
      db.transaction(() => {
        flows.setNextDue(flow.id, upcoming);
        runner.start(flow, { type: 'schedule', payload: {} }, 'schedule', { until });
      });
    } else if (flow.next_due_at > upcoming) {
      // The clock was set back.
      flows.setNextDue(flow.id, upcoming);
    }
  }
}
