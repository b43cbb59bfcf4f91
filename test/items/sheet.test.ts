import { expect, test } from 'vitest';
import type { SheetView } from '../../main/api/sheet-view.ts';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { incomingShift, overdueAt } from '../../main/items/due.ts';
import { COUNT, GUARD, LEVELLER, openPlant } from './support.ts';

const site = 'nord';

function titles({ sections }: SheetView) {
  const filled = sections.filter(({ total }) => total);
  return Object.fromEntries(
    filled.map(({ section, lines }) => [
      section,
      lines.map(({ title, later }) => (later ? `${later}: ${title}` : title)),
    ]),
  );
}

test('hazards come first, then what is new, carried over and closed since the last sheet', async () => {
  const plant = await openPlant();
  await plant.handover([COUNT, LEVELLER, GUARD]);
  await plant.handover([LEVELLER], { site: 'sued' });
  expect(await plant.api.sheet.current({ site })).toMatchObject({ undecided: 2 });
  await plant.decideRows('accept');
  await plant.api.sheet.acknowledge({ site, name: 'Early lead' });
  await plant.api.items.close((await plant.api.items.list({ site })).at(-1)!);
  await plant.handover(['action quality: Two pallets on hold']);
  await plant.decideRows('accept');
  plant.pass(7 * HOUR);
  expect(titles(await plant.api.sheet.current({ site }))).toEqual({
    hazards: ['The guard on line 2 is off'],
    new: ['Two pallets on hold'],
    carried: ['Move the count to Fridays'],
    closed: ['Dock 4 leveller sticks'],
  });
  await plant.api.sheet.acknowledge({ site, name: 'Late lead' });
  expect(titles(await plant.api.sheet.current({ site, next: true })).closed).toBeUndefined();
  expect(await plant.api.sheet.list({ site })).toMatchObject([
    { acknowledged_by: 'Late lead' },
    { acknowledged_by: 'Early lead' },
  ]);
});

test('an acknowledged sheet is frozen, and what happens later is marked', async () => {
  const plant = await openPlant();
  await plant.handover([GUARD, COUNT, LEVELLER]);
  await plant.decideRows('accept');
  const { acknowledged } = await plant.api.sheet.acknowledge({ site, name: 'Early lead' });
  const [guard, count] = await plant.api.items.list();
  await plant.api.items.assign({ id: guard!.id, owner: 'Fitters' });
  await plant.api.items.close(count!);
  await plant.handover(['action safety: Oil by the gate', `${LEVELLER}, still`]);
  const sheet = await plant.api.sheet.current({ site });
  expect(sheet.acknowledged).toEqual(acknowledged);
  expect(sheet.sections[0]!.lines[1]).toMatchObject({ owner: 'reviewer' });
  expect(titles(sheet)).toEqual({
    hazards: ['added: Oil by the gate', 'The guard on line 2 is off'],
    new: ['closed: Move the count to Fridays', 'repeated: Dock 4 leveller sticks'],
  });

  await plant.api.sheet.acknowledge({ site, name: 'Late lead' });
  await plant.handover(['action safety: Loose rail']);
  expect(titles(await plant.api.sheet.get(acknowledged!))).toEqual(titles(sheet));
});

test('a hazard that is joined to an item after the acknowledgement is named', async () => {
  const plant = await openPlant();
  await plant.handover([GUARD, LEVELLER]);
  await plant.decideRows('accept');
  await plant.api.sheet.acknowledge({ site, name: 'Early lead' });
  await plant.handover([`${GUARD}, at the other end`, 'action safety: Dock 4 leveller sticks, and drops']);
  expect((await plant.api.sheet.current({ site })).sections[0]!.lines).toMatchObject([
    { later: 'added', title: 'Dock 4 leveller sticks, and drops' },
    { later: 'repeated', unconfirmed: ['The guard on line 2 is off, at the other end'] },
  ]);
});

test('nobody signs for a sheet that changed while they read it', async () => {
  const plant = await openPlant();
  const { digest } = await plant.api.sheet.current({ site });
  await plant.handover([GUARD]);
  await expect(plant.api.sheet.acknowledge({ site, name: 'Early lead', digest })).rejects.toThrow('sheet_changed');
});

test("it names the site's recordings that are not evaluated", async () => {
  const plant = await openPlant();
  const { id } = await plant.store([GUARD]);
  await plant.store([GUARD], { site: 'sued' });
  expect((await plant.api.sheet.current({ site })).unevaluated).toMatchObject([{ id, state: 'due' }]);
  expect(await plant.api.sheet.sites()).toEqual(['nord', 'sued']);
});

test('quotes and comments are masked, and of a ticket only its number is shown', async () => {
  const plant = await openPlant({ tickets: true });
  await plant.handover([`${GUARD}, says Priya`]);
  await plant.approveAll();
  await plant.api.items.comment({ id: (await plant.api.items.list())[0]!.id, text: 'Priya has the key' });
  const sheet = await plant.api.sheet.current({ site });
  expect(sheet.sections[0]!.lines).toMatchObject([{ comment: '[name] has the key', ticket: { reference: 'TASK-17' } }]);
  expect(JSON.stringify(sheet)).not.toContain('Priya');
});

test('a long sheet is cut, but never its hazards', async () => {
  const plant = await openPlant();
  await plant.handover(
    Array.from({ length: 40 }, (_, number) => `action ${number % 2 ? 'safety' : 'quality'}: Matter ${number}`),
  );
  await plant.decideRows('accept');
  plant.pass(DAY);
  const { sections } = await plant.api.sheet.current({ site });
  expect(sections.map(({ total, lines }) => `${lines.length}/${total}`)).toEqual(['20/20', '0/0', '15/20', '0/0']);
});

test('a night shift is incoming from an hour before it starts, and not overdue until the next morning', () => {
  const shifts = [
    { name: 'day', start: '06:00', end: '18:00' },
    { name: 'night', start: '18:00', end: '06:00' },
  ];
  const at = (day: number, hour: number) => new Date(2027, 2, day, hour, 30);
  const incoming = [at(1, 16), at(1, 17), at(2, 4)].map((time) => incomingShift({ shifts } as any, time));
  expect(incoming).toMatchObject([{ name: 'day' }, { name: 'night' }, { name: 'night', date: '2027-03-01' }]);
  const due = { due_date: '2027-03-01', due_shift: 'night' };
  expect([at(2, 5), at(2, 6), at(9, 6)].map((time) => overdueAt({ shifts } as any, time)(due))).toEqual([
    false,
    true,
    true,
  ]);
});
