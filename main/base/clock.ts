import { z } from 'zod';

/** Passed in everywhere, so that tests can sleep for a week or set the time back. */
export type Clock = () => Date;

/** ISO 8601 in UTC with milliseconds, so that stored times sort and compare as text. */
export type Timestamp = string;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function timestamp(time: Date | Timestamp, plusMilliseconds = 0): Timestamp {
  return new Date(new Date(time).getTime() + plusMilliseconds).toISOString();
}

/** A time from outside, with any offset, or a date. */
export const timeSchema = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], 'must be a time such as 2027-01-02T06:00:00Z')
  .transform((time) => timestamp(time));

export function latest(first: Timestamp, ...others: (Timestamp | null | undefined)[]): Timestamp {
  return others.reduce<Timestamp>((best, other) => (other && other > best ? other : best), first);
}
