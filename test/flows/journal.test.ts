import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Database } from '../../main/db/database.ts';
import { Journal } from '../../main/flows/journal.ts';

function openJournal(signal = new AbortController().signal) {
  const db = new Database(':memory:');
  db.sqlite.exec('PRAGMA foreign_keys = OFF; CREATE TABLE effects (step INTEGER)');
  return { db, journal: new Journal(db, () => new Date(), 'run', signal) };
}

const step = fc.record({
  isTask: fc.boolean(),
  result: fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value))),
  crashes: fc.array(fc.constantFrom('in the work', 'after writing', 'after the commit'), { maxLength: 3 }),
});

test('however often a program is cut short, each step writes once, in order, and always returns its first result', async () => {
  const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
    const { db, journal } = openJournal();
    const crashes = steps.map((each) => [...each.crashes]);
    const crashIfDue = (index: number, point: string) => {
      if (crashes[index]![0] === point && crashes[index]!.shift()) throw new Error('crash');
    };
    const program = async () => {
      const results = [];
      for (const [index, { isTask, result }] of steps.entries()) {
        const write = () => {
          db.insert('effects', { step: index });
          crashIfDue(index, 'after writing');
          return result;
        };
        const work = async () => crashIfDue(index, 'in the work');
        results.push(isTask ? await journal.task(`step ${index}`, work, write) : journal.step(`step ${index}`, write));
        crashIfDue(index, 'after the commit');
      }
      return results;
    };
    let results;
    for (let start = 0; start < 30 && !results; start++) results = await program().catch(() => undefined);
    expect(results).toEqual(steps.map(({ result }) => result));
    expect(db.values('SELECT step FROM effects')).toEqual([...steps.keys()]);
    db.close();
  });
  await fc.assert(property, { numRuns: 60 });
});

test('work that finishes after the run was cancelled is not kept', async () => {
  const controller = new AbortController();
  const { db, journal } = openJournal(controller.signal);
  const task = journal.task(
    'late',
    async () => controller.abort(),
    () => db.insert('effects', { step: 0 }),
  );
  await expect(task).rejects.toThrow('aborted');
  expect(db.values('SELECT step FROM effects')).toEqual([]);
});
