import { DAY, HOUR } from '../base/clock.ts';
import type { Site } from '../settings/schema.ts';
import { localDate, type ShiftSpan, shiftsAround } from '../settings/shifts.ts';
import type { OpenItem } from './item.ts';

export type Due = Pick<OpenItem, 'due_date' | 'due_shift'>;

/** A handover can begin this long before the changeover. */
export const HANDOVER_LEAD = HOUR;

/** The shift that is taking over or under way, or else the next to start. */
export function incomingShift(site: Site | undefined, time: Date): ShiftSpan | undefined {
  return shiftsAround(site, time).find(({ end }) => end.getTime() > time.getTime() + HANDOVER_LEAD);
}

/** A hazard is due in the incoming shift, anything else a day later. */
export function usualDue(site: Site | undefined, now: Date, isHazard: boolean): Due {
  const time = new Date(now.getTime() + (isHazard ? 0 : DAY));
  const shift = incomingShift(site, time);
  return { due_date: shift?.date ?? localDate(time), due_shift: shift?.name ?? null };
}

/** Tells whether a due shift has ended. With no shift, the day counts. */
export function overdueAt(site: Site | undefined, now: Date): (due: Due) => boolean {
  const shifts = shiftsAround(site, now);
  const today = localDate(now);
  return ({ due_date, due_shift }) => {
    const shift = shifts.find(({ name, date }) => name === due_shift && date === due_date);
    return shift ? shift.end <= now : due_date !== null && due_date < today;
  };
}
