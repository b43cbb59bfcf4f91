import { HOUR } from '../base/clock.ts';
import type { Site } from './schema.ts';

/** One shift on one day. */
export interface ShiftSpan {
  name: string;
  /** The local date on which it starts, as YYYY-MM-DD. */
  date: string;
  start: Date;
  end: Date;
}

/** A handover given this soon after a changeover is still the outgoing shift's. */
const CHANGEOVER = HOUR;

export function localDate(time: Date): string {
  return new Intl.DateTimeFormat('sv-SE').format(time);
}

/** The site's shifts that start from two days before `time` to two days after, in order. */
export function shiftsAround(site: Site | undefined, time: Date): ShiftSpan[] {
  const at = (days: number, timeOfDay: string): Date => {
    const [hours, minutes] = timeOfDay.split(':').map(Number);
    return new Date(time.getFullYear(), time.getMonth(), time.getDate() + days, hours, minutes);
  };
  const spans = [-2, -1, 0, 1, 2].flatMap((days) =>
    (site?.shifts ?? []).map(({ name, start, end }) => ({
      name,
      date: localDate(at(days, start)),
      start: at(days, start),
      end: at(end > start ? days : days + 1, end),
    })),
  );
  return spans.sort((a, b) => a.start.getTime() - b.start.getTime());
}

/** The shift that a handover given at `time` is about: near a changeover, the outgoing one. */
export function handoverShift(site: Site | undefined, time: Date): ShiftSpan | undefined {
  const begun = shiftsAround(site, time).filter(({ start }) => start <= time);
  return begun.find(({ end }) => time.getTime() < end.getTime() + CHANGEOVER) ?? begun.at(-1);
}

/** The day that a shift belongs to: a night shift handed over at 06:00 began the day before. */
export function shiftDate(site: Site | undefined, shift: string, time: Date): string {
  const begun = shiftsAround(site, time).filter(({ name, start }) => name === shift && start <= time);
  return begun.at(-1)?.date ?? localDate(time);
}
