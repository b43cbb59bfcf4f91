import { CronExpressionParser } from 'cron-parser';
import { type Timestamp, timestamp } from '../base/clock.ts';

export interface Cron {
  expr: string;
  timezone: string;
}

/** Throws on a bad expression or time zone. */
export function dueTimes({ expr, timezone }: Cron, after: Date, count: number): Timestamp[] {
  const times = CronExpressionParser.parse(expr, { currentDate: after, tz: timezone });
  return Array.from({ length: count }, () => timestamp(times.next().toDate()));
}

export function nextDueTime(cron: Cron, after: Date): Timestamp {
  return dueTimes(cron, after, 1).join();
}

export function isValidCron(cron: Cron): boolean {
  try {
    return cron.expr.trim().split(/\s+/).length === 5 && dueTimes(cron, new Date(0), 1).length === 1;
  } catch {
    return false;
  }
}
