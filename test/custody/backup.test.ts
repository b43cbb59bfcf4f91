import { cpSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { commitRestore, stageRestore } from '../../main/custody/backup/restore.ts';
import { GUARD, openPlant } from '../items/support.ts';
import { openSite, scratchFolder } from '../support/site.ts';
import { openWebhook } from '../ticket-mcp/receivers.ts';
import { decideAll, OTHER, PRIVATE, record, siteWithTickets, tickets, traces } from './support.ts';

test('one is taken each day, they share their audio, and old ones are pruned', async () => {
  const site = await openSite();
  await site.api.settings.change({ backup_daily: true, backup_retention_days: 2 });
  await record(site, PRIVATE);
  for (let half = 0; half < 8; half++) {
    await site.catchUp();
    site.pass(DAY / 2);
  }
  const { items } = await site.api.backups.list();
  expect(items.map(({ created_at }) => created_at.slice(5, 10))).toEqual(['03-04', '03-03']);
  const audio = join(items[0]!.path, 'audio');
  expect(statSync(join(audio, readdirSync(audio)[0]!)).nlink).toBe(2);
});

test('a drive that is not there is reported, and tried again in an hour', async () => {
  const site = await openSite();
  const drive = join(scratchFolder(), 'drive');
  await site.api.settings.change({ backup_daily: true, backup_folder: join(drive, 'backups') });
  await site.catchUp();
  expect(await site.api.backups.list()).toMatchObject({ error: { code: 'backup_folder_unusable' }, items: [] });
  cpSync(scratchFolder(), drive, { recursive: true });
  site.pass(HOUR);
  await site.catchUp();
  expect(await site.api.backups.list()).toMatchObject({ error: null, items: [{ reason: 'daily' }] });
});

test('a restore can be undone with the backup that it takes first', async () => {
  const site = await openSite();
  const { path } = await site.api.backups.take();
  const { id } = await record(site, PRIVATE);
  site.pass(HOUR);
  await site.api.backups.restore({ path });
  await site.catchUp();
  expect((await site.api.artifacts.search({})).items).toEqual([]);

  const before = (await site.api.backups.list()).items.find(({ reason }) => reason === 'before_restore');
  await site.api.backups.restore({ path: before!.path });
  const { audio } = await site.api.transcripts.get({ id });
  expect(site.text(id)).toContain('Zqhazard');
  expect(site.engine.artifacts.read(audio!, 0, 4).toString()).toBe('RIFF');
});

test('a copy of a backup that was taken away does not bring an erased recording back, or lift a hold', async () => {
  const site = await siteWithTickets();
  const { id } = await record(site, PRIVATE);
  const other = await site.deposit(OTHER);
  await site.run();
  const path = scratchFolder();
  cpSync((await site.api.backups.take()).path, path, { recursive: true });
  await site.api.custody.erase({ id });
  await site.api.custody.hold({ id: other.id, held: true });

  await site.api.backups.restore({ path });
  await site.catchUp();
  expect(traces(site.engine.dataFolder)).toEqual([]);
  expect((await site.api.artifacts.search({})).items).toMatchObject([{ id: other.id, legal_hold: true }]);
  expect(await site.api.custody.receipts()).toMatchObject([{ id, finished: true }]);
  expect(await site.attention('approval')).toHaveLength(1);
});

test.each(['not evaluated', 'pending', 'waiting for its server'])(
  'an action that was %s in the backup and sent since is neither sent nor offered again',
  async (stage) => {
    const site = await siteWithTickets();
    await site.deposit(OTHER.slice(0, 1));
    if (stage !== 'not evaluated') await site.run();
    site.warehouse.behave({ down: true });
    if (stage === 'waiting for its server') await decideAll(site);
    const { path } = await site.api.backups.take();
    site.warehouse.behave({});
    await site.run();
    await decideAll(site);
    expect(tickets(site)).toHaveLength(1);

    await site.api.backups.restore({ path });
    site.pass(2 * DAY);
    await site.catchUp();
    expect(await site.api.attention.list()).toEqual([]);
    expect(tickets(site)).toHaveLength(1);
    const [transcript] = (await site.api.transcripts.list({})).items;
    expect((await site.api.transcripts.get({ id: transcript!.id })).findings).toMatchObject([
      { outcome: { decision: 'approved', decided_by: 'reviewer', delivery: { state: 'sent' } } },
    ]);
  },
);

test('a new workstation learns from the backup folder what was sent, and is wary of the rest', async () => {
  const site = await siteWithTickets();
  await site.api.settings.change({ backup_folder: scratchFolder() });
  await site.deposit([
    'action equipment: Pump nine leaks',
    'action quality: Labels smear',
    'action logistics: Dock shut',
  ]);
  await site.run();
  const [sent, waiting] = await site.attention('approval');
  site.warehouse.behave({ down: true });
  await site.settled(await site.api.attention.approve({ id: waiting.id }));
  const { path } = await site.api.backups.take();
  await site.api.attention.deny({ id: (await site.attention('delivery'))[0].id });
  site.warehouse.behave({});
  await site.settled(await site.api.attention.approve({ id: sent.id }));

  const successor = await openSite();
  await successor.api.backups.restore({ path });
  await successor.catchUp();
  expect(await successor.api.attention.list()).toMatchObject([
    { type: 'approval', reasoning: expect.stringContaining('check that it has not been sent since') },
    { type: 'delivery', state: 'unknown', request_id: waiting.id },
  ]);
  expect(tickets(site)).toHaveLength(1);
});

test('what is not a backup, or is a damaged one, changes nothing', async () => {
  const site = await openSite();
  const { path } = await site.api.backups.take();
  const { id } = await site.deposit(OTHER);
  await expect(site.api.backups.restore({ path: scratchFolder() })).rejects.toThrow('backup_not_found');
  writeFileSync(join(path, 'shiftscribe.db'), 'x'.repeat(9000));
  await expect(site.api.backups.restore({ path })).rejects.toThrow('backup_damaged');
  await site.restart();
  expect(site.text(id)).toContain('Pump nine');
});

test('a crash leaves the old store until the restore is committed, and the whole restore after', async () => {
  const site = await openSite();
  const { dataFolder } = site.engine;
  const { path } = await site.api.backups.take();
  const { id } = await site.deposit(OTHER);
  await stageRestore(dataFolder, path);
  await site.restart();
  expect(site.engine.artifacts.find(id)).toBeDefined();

  const backup = await stageRestore(dataFolder, path);
  await commitRestore(dataFolder, { backup, by: 'administrator', has_ledger: true, replaces_damaged: false });
  await site.restart();
  expect(site.engine.artifacts.find(id)).toBeUndefined();
  expect(readdirSync(dataFolder)).not.toContain('restoring');
});

test('a restore keeps the audit trail, and lets no revoked agent back in', async () => {
  const site = await openSite();
  const { token } = site.engine.agents.add('planner', {}, 'administrator');
  const { path } = await site.api.backups.take();
  site.engine.agents.revoke('planner', 'administrator');
  await site.api.backups.restore({ path });
  expect(() => site.engine.agents.withToken(token)).toThrow('unauthorized');
  const { items } = await site.api.audit.list({ limit: 2 });
  expect(items.map(({ event }) => event)).toEqual(['backup.restored', 'agent.revoked']);
});

test('after a restore, a watched folder does not offer an erased recording again', async () => {
  const site = await openSite();
  const watch_folder = scratchFolder();
  await site.api.settings.change({ sites: [{ name: 'nord', watch_folder }] });
  const scan = async () => {
    for (let look = 0; look < 2; look++) await site.engine.watchedFolders.scan().then(() => site.pass(HOUR));
    return site.api.runs.list({});
  };
  await scan();
  const { path } = await site.api.backups.take();
  writeFileSync(join(watch_folder, 'Zqfile.wav'), 'sound');
  const [run] = await scan();
  const content = { mediaType: 'text/plain', content: Buffer.from('Zqgossip'), kind: 'transcript' };
  const { id } = site.engine.artifacts.deposit({ agentId: 'flow', sessionId: run!.run_id, name: 'a.txt', ...content });
  await site.api.custody.erase({ id });
  await site.api.backups.restore({ path });
  expect(await scan()).toEqual([]);
});

test('a hazard that was reported after the backup is not reported again after a restore', async () => {
  const [plant, hook] = await Promise.all([openPlant(), openWebhook()]);
  await plant.api.tickets.setUp({ destination: hook.destination, report_hazards_after_hours: 1 });
  await plant.handover([GUARD]);
  const { path } = await plant.api.backups.take();
  plant.pass(2 * HOUR);
  await plant.catchUp();
  await plant.api.backups.restore({ path });
  await plant.catchUp();
  expect(hook.posts).toHaveLength(1);
  expect(await plant.attention('approval')).toHaveLength(1);
});
