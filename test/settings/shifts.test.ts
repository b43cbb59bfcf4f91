import { expect, test } from 'vitest';
import { settingsSchema } from '../../main/settings/schema.ts';
import { handoverShift, shiftDate } from '../../main/settings/shifts.ts';

const shifts = [
  { name: 'early', start: '06:00', end: '14:00' },
  { name: 'late', start: '14:00', end: '22:00' },
  { name: 'night', start: '22:00', end: '06:00' },
];
const [site] = settingsSchema.parse({ sites: [{ name: 'Nord', shifts }] }).sites;

test.for([
  ['2027-03-02T13:50', 'early', '2027-03-02'],
  ['2027-03-02T14:20', 'early', '2027-03-02'],
  ['2027-03-02T15:30', 'late', '2027-03-02'],
  ['2027-03-02T06:10', 'night', '2027-03-01'],
] as const)('a handover at %s is about the %s shift of %s', ([time, name, date]) => {
  expect(handoverShift(site, new Date(time))).toMatchObject({ name, date });
  expect(shiftDate(site, name, new Date(time))).toBe(date);
});

test('with no shift times, a recording belongs to its own day', () => {
  expect(handoverShift(undefined, new Date())).toBeUndefined();
  expect(shiftDate(undefined, 'night', new Date('2027-03-02T06:10'))).toBe('2027-03-02');
});
