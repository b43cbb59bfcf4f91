import { expect, test } from 'vitest';
import { apiRouter } from '../../main/api/router.ts';
import { DAY, MINUTE } from '../../main/base/clock.ts';
import { openSite, type Site } from '../support/site.ts';

const ANNA = { name: 'Anna', role: 'administrator', pin: '471108' } as const;
const JONAS = { name: 'Jonas', role: 'reviewer', pin: '0815' } as const;

const windowOf = (site: Site) =>
  apiRouter.createCaller({ engine: site.engine, via: 'window', actor: 'workstation', signInUrl: () => '' });

const refusalOf = (call: Promise<unknown>) =>
  call.then(
    () => undefined,
    (error) => error.cause.code,
  );

const keepAudio = (site: Site) => refusalOf(windowOf(site).settings.change({ store_audio: true }));

async function staffedSite() {
  const site = await openSite();
  await site.api.people.add(ANNA);
  await site.api.people.add(JONAS);
  return site;
}

test('everything is open until people are set up, and the first administrator is signed in', async () => {
  const site = await openSite();
  expect(await keepAudio(site)).toBeUndefined();
  expect(site.engine.audit.list({ tool_calls: true })[0]!.actor).toBe('workstation');
  await windowOf(site).people.add(ANNA);
  expect(await keepAudio(site)).toBeUndefined();
  expect(site.engine.audit.list({ tool_calls: true })[0]!.actor).toBe('Anna');
});

test('a decision needs a reviewer, and is recorded under their name', async () => {
  const site = await staffedSite();
  await site.enableEvaluation();
  await site.deposit(['Hello.']);
  const start = () => windowOf(site).runs.start({ flow: 'transcript-evaluation' });
  expect(await refusalOf(start())).toBe('reviewer_required');
  await windowOf(site).people.signIn({ ...JONAS, name: ' jonas' });
  expect((await start()).started_by).toBe('Jonas');
});

test('settings need an administrator in the window, and no PIN on the command line', async () => {
  const site = await staffedSite();
  await windowOf(site).people.signIn(JONAS);
  expect(await keepAudio(site)).toBe('administrator_required');
  expect((await site.api.settings.change({ store_audio: true })).store_audio).toBe(true);
});

test('a person is signed out five minutes after their last change, by a restart, and by a clock set back', async () => {
  const site = await staffedSite();
  for (const leave of [async () => site.pass(5 * MINUTE), () => site.restart(), async () => site.pass(-DAY)]) {
    await windowOf(site).people.signIn(ANNA);
    for (const minutes of [4, 4]) {
      site.pass(minutes * MINUTE);
      expect(await keepAudio(site)).toBeUndefined();
    }
    await leave();
    expect(await keepAudio(site)).toBe('administrator_required');
  }
});

test('a changed role and a removal count at once', async () => {
  const site = await staffedSite();
  await windowOf(site).people.signIn(JONAS);
  await site.api.people.change({ name: 'Jonas', role: 'administrator' });
  expect(await keepAudio(site)).toBeUndefined();
  await site.api.people.remove(JONAS);
  expect(await keepAudio(site)).toBe('administrator_required');
});

test('guesses are slowed, also when made at once or after a restart, until a new PIN is given', async () => {
  const site = await staffedSite();
  const guess = (pin: string) => refusalOf(windowOf(site).people.signIn({ name: 'Anna', pin }));
  const outcomes = await Promise.all(['1', '2', '3', '4'].map(guess));
  expect(outcomes).toEqual(['pin_wrong', 'pin_wrong', 'pin_wrong', 'pin_locked']);
  await site.restart();
  expect(await guess(ANNA.pin)).toBe('pin_locked');
  site.pass(15_000);
  expect(await guess('5')).toBe('pin_wrong');
  site.pass(15_000);
  expect(await guess(ANNA.pin)).toBe('pin_locked');
  await site.api.people.change({ name: 'Anna', pin: '2468' });
  expect([await guess(ANNA.pin), await guess('2468')]).toEqual(['pin_wrong', undefined]);
});

test('there is always an administrator, unless everyone is removed', async () => {
  const site = await openSite();
  expect(await refusalOf(site.api.people.add(JONAS))).toBe('administrator_needed');
  await site.api.people.add(ANNA);
  expect(await refusalOf(site.api.people.add({ ...JONAS, name: 'ANNA' }))).toBe('person_exists');
  expect(await refusalOf(site.api.people.remove(ANNA))).toBe('administrator_needed');
  expect(await refusalOf(site.api.people.change({ name: 'Anna', role: 'reviewer' }))).toBe('administrator_needed');
  await site.api.people.removeEveryone();
  expect(await keepAudio(site)).toBeUndefined();
});

test('no PIN is stored or audited', async () => {
  const { engine } = await staffedSite();
  expect(
    JSON.stringify([engine.db.all('SELECT * FROM people'), engine.audit.list({ tool_calls: true })]),
  ).not.toContain(ANNA.pin);
});
