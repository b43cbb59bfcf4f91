import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, type TestContext } from 'vitest';
import { describeFailure } from '../../main/base/failure.ts';
import { decideAll, OTHER, PRIVATE, siteWithTickets, tickets, traces } from '../custody/support.ts';
import { commandLine } from '../support/command.ts';
import { openSite, scratchFolder, type Site } from '../support/site.ts';

const LONG = Array.from({ length: 3000 }, (_, line) => `Line ${line} of a long handover`);

/** A real file system of 16 MB. */
function smallDisk({ skip }: TestContext) {
  const folder = scratchFolder();
  const { status } = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'tmpfs', folder]);
  if (status !== 0) skip('Mounting a tmpfs is not allowed here.');
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  const filler = join(folder, 'filler');
  return {
    dataFolder: join(folder, 'data'),
    fill(site: Site) {
      site.engine.db.sqlite.pragma('wal_checkpoint(TRUNCATE)');
      expect(() => writeFileSync(filler, Buffer.alloc(20e6))).toThrow('ENOSPC');
    },
    free: () => rmSync(filler),
  };
}

function codeOf(call: Promise<unknown>) {
  return call.then(String, (error: Error) => describeFailure(error.cause).code);
}

test('a full database refuses a deposit clearly, stores no part of it, and takes it once there is room', async () => {
  const site = await openSite();
  const { sqlite } = site.engine.db;
  const { id } = await site.deposit(OTHER);
  sqlite.pragma(`max_page_count = ${Number(sqlite.pragma('page_count', { simple: true })) + 5}`);
  expect(await codeOf(site.deposit(LONG))).toBe('disk_full');
  expect((await site.api.artifacts.search({})).items).toMatchObject([{ id }]);
  expect(sqlite.pragma('integrity_check', { simple: true })).toBe('ok');
  sqlite.pragma('max_page_count = 1000000');
  expect(site.text((await site.deposit(LONG)).id)).toContain('Line 2999');
});

test('on a full disk every write says so, reading goes on, and nothing is lost or sent twice', async (context) => {
  const disk = smallDisk(context);
  const site = await siteWithTickets({ dataFolder: disk.dataFolder });
  const { id } = await site.deposit(OTHER);
  const run = await site.run();
  const [approval] = await site.attention('approval');
  disk.fill(site);

  expect(await codeOf(site.deposit(LONG))).toBe('disk_full');
  expect(await codeOf(site.api.attention.approve({ id: approval.id }))).toBe('disk_full');
  expect(await codeOf(site.api.backups.take())).toBe('disk_full');
  expect(await codeOf(site.api.custody.erase({ id }))).toBe('disk_full');
  await site.catchUp();
  expect((await site.api.artifacts.search({ q: 'pump' })).items).toMatchObject([{ id }]);
  expect((await site.api.doctor.examine()).checks).toContainEqual(
    expect.objectContaining({ name: 'disk', status: 'failed' }),
  );

  disk.free();
  await site.restart();
  await decideAll(site);
  expect(await site.settled(run)).toMatchObject({ state: 'succeeded' });
  expect(tickets(site)).toHaveLength(1);
  expect(site.engine.db.sqlite.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(readdirSync(join(disk.dataFolder, 'backups')).filter((name) => name !== 'ledger.jsonl')).toEqual([]);
});

test('an erasure that runs out of room says that it is not finished, and is finished later', async (context) => {
  const disk = smallDisk(context);
  const site = await openSite({ dataFolder: disk.dataFolder });
  const { id } = await site.deposit(PRIVATE);
  await site.api.backups.take();
  site.engine.custody.erasures.begin(id, 'administrator');
  disk.fill(site);
  await site.catchUp();
  expect(await site.api.custody.receipts()).toMatchObject([{ finished: false }]);

  disk.free();
  await site.restart();
  await site.engine.idle();
  expect(await site.api.custody.receipts()).toMatchObject([{ finished: true }]);
  expect(traces(disk.dataFolder)).toEqual([]);
  expect((await site.api.backups.list()).items).toHaveLength(1);
});

test('a command that starts on a full disk says so', async (context) => {
  const disk = smallDisk(context);
  const site = await openSite({ dataFolder: disk.dataFolder });
  await site.engine.close();
  expect(() => writeFileSync(join(disk.dataFolder, 'filler'), Buffer.alloc(20e6))).toThrow('ENOSPC');
  expect(await commandLine(disk.dataFolder).json('runs', 'list')).toMatchObject({
    code: 1,
    value: { error: { code: 'disk_full' } },
  });
});
