import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { openSite, type Site } from '../support/site.ts';
import { decideAll, PRIVATE, record, siteWithTickets, traces } from './support.ts';

const YEAR = 365 * DAY;

async function after(site: Site, milliseconds: number) {
  site.pass(milliseconds);
  await site.catchUp();
}

async function available(site: Site) {
  const { items } = await site.api.artifacts.search({});
  return items.filter(({ availability }) => availability === 'available').map(({ kind }) => kind);
}

async function recorded() {
  const site = await openSite();
  const { id } = await record(site, PRIVATE);
  await site.catchUp();
  return { site, id };
}

test('by default audio goes after 30 days, from backups too, and its row, labels and hash stay', async () => {
  const { site, id } = await recorded();
  const { audio } = await site.api.transcripts.get({ id });
  await after(site, 30 * DAY - HOUR);
  const { path } = await site.api.backups.take();
  expect(await available(site)).toEqual(['audio', 'document', 'transcript']);

  await after(site, HOUR);
  expect(site.engine.artifacts.get(audio!.id)).toEqual({ ...audio, availability: 'expired' });
  expect([...readdirSync(site.engine.artifacts.audio.folder), ...readdirSync(join(path, 'audio'))]).toEqual([]);
  expect(await available(site)).toEqual(['document', 'transcript']);
});

test('what quotes an expired transcript goes with it, and its report stays', async () => {
  const site = await siteWithTickets();
  await site.api.settings.change({ backup_daily: true, transcript_retention_days: 10, report_retention_days: 20 });
  const { id } = await record(site, PRIVATE.slice(1));
  const run = await site.run();
  await decideAll(site);
  await after(site, 9 * DAY);
  await after(site, DAY);

  expect(traces(site.engine.dataFolder)).toEqual([]);
  expect(await site.api.transcripts.get({ id })).toMatchObject({ findings: [], summary: null, audio: null });
  expect((await site.api.transcripts.list({ labels: { site: 'nord' } })).items).toMatchObject([{ id }]);
  expect(site.text((await site.settled(run)).result!.report_artifact_id)).toContain('## Expired transcript');
  await after(site, 11 * DAY);
  expect(await available(site)).toEqual([]);
});

test('a transcript stays while it is unread, undecided, has an unsent action or an open item', async () => {
  const site = await siteWithTickets();
  await site.api.settings.change({ transcript_retention_days: 1 });
  await site.deposit(['action equipment: Pump nine leaks oil']);
  const isKept = async () => {
    site.pass(2 * DAY);
    await site.engine.idle();
    return (await site.api.custody.applyRetention()).kept === 1;
  };
  expect(await isKept()).toBe(true);
  await site.run();
  expect(await isKept()).toBe(true);
  const [{ id, status }] = await site.attention('approval');
  expect([status, await isKept()]).toEqual(['expired', true]);

  await site.api.attention.raiseAgain({ id });
  site.warehouse.behave({ down: true });
  await site.api.attention.approve({ id });
  expect(await isKept()).toBe(true);
  await site.api.attention.deny({ id: (await site.attention('delivery'))[0].id });
  expect(await isKept()).toBe(true);
  await site.api.items.close((await site.api.items.list())[0]!);
  expect(await isKept()).toBe(false);
});

test('a hold keeps the whole family, and the report that quotes it', async () => {
  const { site, id } = await recorded();
  await site.enableEvaluation();
  await site.run();
  await decideAll(site);
  await site.api.custody.hold({ id, held: true });
  await site.api.settings.change({ transcript_retention_days: 1, report_retention_days: 1 });
  await after(site, 40 * DAY);
  expect(await available(site)).toEqual(['document', 'audio', 'document', 'transcript']);
  await site.api.custody.hold({ id, held: false });
  await after(site, HOUR);
  expect(await available(site)).toEqual([]);
});

test('a clock that leaps years ahead deletes nothing, and retention is on time once it is back', async () => {
  const { site } = await recorded();
  await after(site, 8 * YEAR);
  await after(site, DAY);
  await expect(site.api.custody.applyRetention()).rejects.toThrow('clock_in_doubt');
  await record(site, ['Stamped eight years ahead']);
  await after(site, -8 * YEAR);
  expect((await available(site)).filter((kind) => kind === 'audio')).toHaveLength(2);
  await after(site, 30 * DAY);
  expect(await available(site)).not.toContain('audio');
});

test.each(['confirmed', 'left for two weeks'])('after a leap that is %s, retention goes on', async (how) => {
  const { site } = await recorded();
  await after(site, YEAR);
  expect(await available(site)).toContain('audio');
  if (how === 'confirmed') await site.api.custody.confirmClock();
  await after(site, how === 'confirmed' ? 0 : 14 * DAY);
  expect(await available(site)).not.toContain('audio');
});

test('a backlog goes in batches, between which other work gets its turn', async () => {
  const site = await openSite();
  for (let count = 0; count < 120; count++) await site.deposit([`Handover ${count}`]);
  await site.api.settings.change({ transcript_retention_days: 1 });
  site.pass(2 * DAY);
  const applied = site.api.custody.applyRetention();
  await new Promise((resolve) => site.engine.db.once('commit', () => setImmediate(resolve)));
  expect((await site.api.custody.status()).overdue).toBeGreaterThan(0);
  expect(await applied).toEqual({ expired: 120, kept: 0 });
});

test('old empty runs, their folders and routine audit entries go; decisions stay', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  const empty = await site.run();
  await site.deposit(PRIVATE);
  const full = await site.run();
  await decideAll(site);
  await site.api.flows.disable({ slug: full.flow });
  await after(site, 50 * DAY);
  await after(site, 50 * DAY);

  expect((await site.api.runs.list({})).map(({ run_id }) => run_id)).toEqual([full.run_id]);
  expect([existsSync(empty.workspace), existsSync(full.workspace)]).toEqual([false, true]);
  const events = (await site.api.audit.list({ tool_calls: true })).items.map(({ event }) => event);
  expect(events).toContain('row.dismissed');
  expect(events).not.toContain('tool.called');
});

test('the audio server is started to sweep its spool, though nothing is transcribed', async () => {
  const site = await openSite();
  const audio_ref = crypto.randomUUID();
  const folder = join(site.engine.dataFolder, 'spool', audio_ref);
  mkdirSync(folder, { recursive: true });
  const added_at = new Date(Date.now() - 73 * HOUR);
  writeFileSync(join(folder, 'recording.json'), JSON.stringify({ audio_ref, source: 'file', added_at }));
  await site.catchUp();
  expect(existsSync(folder)).toBe(false);
});
