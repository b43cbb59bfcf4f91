import { cpSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { EVALUATION, openSite, scratchFolder, type Site } from '../support/site.ts';

const SIZE = 25;

/** Each handover has an action and a suggestion of its own, and repeats its site's hazard. */
async function openBacklog() {
  const site = await openSite();
  await site.enableEvaluation({ tickets: true });
  for (let index = 0; index < SIZE; index++) {
    const lines = [`action equipment: Fix pump ${index}`, `suggestion process: Count row ${index}`];
    await site.deposit([...lines, 'action safety: The guard is off'], { site: index % 2 ? 'nord' : 'sued' });
  }
  return site;
}

const evaluated = ({ engine }: Site) => engine.db.value<number>('SELECT count(*) FROM evaluations')!;

/** Returns as soon as the first findings can be seen. */
async function begin(site: Site) {
  const run = await site.api.runs.start({ flow: EVALUATION });
  while (!evaluated(site)) await setImmediate();
  return run;
}

async function expectEachRaisedOnce(site: Site, { decided = 0 } = {}) {
  const asked = await site.attention('question');
  const titles = asked.flatMap(({ items }) => items.map(({ title }: any) => title));
  expect([asked.length, titles.length, new Set(titles).size]).toEqual([1, SIZE - decided, SIZE - decided]);
  expect(await site.attention('approval')).toHaveLength(SIZE + 2);
}

test('the API answers while a backlog is raised, and it ends as one question', async () => {
  const site = await openBacklog();
  const run = await begin(site);
  expect(evaluated(site)).toBeLessThan(SIZE);
  expect(await site.settled(run)).toMatchObject({ state: 'waiting' });
  await expectEachRaisedOnce(site);
});

test('a crash after any batch loses nothing and repeats nothing', async () => {
  const site = await openBacklog();
  const crashes = new Map<number, string>();
  site.engine.db.on('commit', () => {
    if (crashes.has(evaluated(site))) return;
    crashes.set(evaluated(site), scratchFolder());
    cpSync(site.engine.dataFolder, crashes.get(evaluated(site))!, { recursive: true });
  });
  await site.run();
  expect(crashes.size).toBeGreaterThan(3);
  for (const dataFolder of crashes.values()) {
    const restarted = await openSite({ dataFolder });
    await restarted.catchUp();
    await expectEachRaisedOnce(restarted);
  }
});

test('rows that come after the question was answered get a new one', async () => {
  const site = await openBacklog();
  const run = await begin(site);
  const [{ id, items }] = await site.attention('question');
  await site.api.attention.answer({ id, accept: items.map((row: any) => row.id) });
  expect(await site.settled(run)).toMatchObject({ state: 'waiting' });
  await expectEachRaisedOnce(site, { decided: items.length });
});

test('what a cancelled run had not reached is left to the next', async () => {
  const site = await openBacklog();
  const run = await begin(site);
  const left = SIZE - evaluated(site);
  await site.api.runs.cancel({ id: run.run_id });
  expect(await site.settled(run)).toMatchObject({ state: 'cancelled' });
  expect(await site.api.attention.list()).toEqual([]);
  await site.run();
  expect(await site.attention('question')).toMatchObject([{ items: { length: left } }]);
});

test('a run that raised everything in one step, as 0.1.0 did, goes on to its report', async () => {
  const site = await openBacklog();
  const run = await site.run();
  site.engine.db.run(`DELETE FROM steps WHERE name LIKE 'raise %' AND name != 'raise findings'`);
  await site.restart();
  for (const { id } of await site.api.attention.list()) site.engine.requests.decline(id, 'reviewer');
  expect(await site.settled(run)).toMatchObject({
    state: 'succeeded',
    result: { transcripts: SIZE, suggestions: SIZE, actions_denied: SIZE + 2 },
  });
});
