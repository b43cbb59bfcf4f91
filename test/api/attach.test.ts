import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addressFile, readAddress } from '../../main/api/address.ts';
import { attach, failureOf } from '../../main/api/attach.ts';
import { commandLine } from '../support/command.ts';
import { fakeAnalyst } from '../support/fake-analyst.ts';
import { startApp } from '../support/hosted.ts';
import { scratchFolder } from '../support/scratch.ts';
import { EVALUATION, LABELS } from '../support/site.ts';

/** A passing host with an evaluation under way, which lasts until `release` is called. */
async function busyHost() {
  const dataFolder = scratchFolder();
  const { promise: released, resolve: release } = Promise.withResolvers<unknown>();
  const analyst = fakeAnalyst();
  const analyze: typeof analyst.analyze = async (transcript, options) => {
    await Promise.race([released, once(options!.signal!, 'abort')]);
    return analyst.analyze(transcript);
  };
  const host = await attach({ dataFolder, analyst: { ...analyst, analyze } });
  await host.api.flows.enable.mutate({ slug: EVALUATION, scope: 'account', grantAccountScope: true });
  await host.api.transcripts.import.mutate({ ...LABELS, files: [{ name: 'a.txt', base64: btoa('All quiet.') }] });
  const { run_id: id } = await host.api.runs.start.mutate({ flow: EVALUATION });
  return { dataFolder, host, id, release };
}

test('several commands at once on a new folder all succeed, and lose nothing', async () => {
  const { json } = commandLine(scratchFolder());
  const names = ['a', 'b', 'c', 'd', 'e'];
  const added = await Promise.all(names.map((name) => json('agents', 'add', name)));
  expect(added.map(({ code }) => code)).toEqual(names.map(() => 0));
  expect((await json('agents', 'list')).value.map(({ name }: any) => name).sort()).toEqual(names);
});

test('a passing host stays for a guest that outlives its own work', async () => {
  const dataFolder = scratchFolder();
  const [host, guest] = [await attach({ dataFolder }), await attach({ dataFolder })];
  expect([!!host.host, !!guest.host]).toEqual([true, false]);
  const finished = host.detach();
  await guest.api.agents.add.mutate({ name: 'radio' });
  expect(await readAddress(dataFolder)).toEqual(host.address);
  await guest.detach();
  await finished;
  expect(await readAddress(dataFolder)).toBeUndefined();
});

test('a passing host finishes the run that it started', async () => {
  const { dataFolder, host, id, release } = await busyHost();
  const finished = host.detach();
  release(undefined);
  await finished;
  const next = await attach({ dataFolder });
  onTestFinished(next.detach);
  expect(next.host!.engine.runs.get(id).state).toBe('succeeded');
});

test('a passing host hands its run over to an app that wants to start', async () => {
  const { dataFolder, host, id } = await busyHost();
  const [app] = await Promise.all([startApp({ dataFolder }), host.detach()]);
  await app.engine.idle();
  expect(app.engine.runs.get(id)).toMatchObject({ state: 'succeeded', result: { transcripts: 1 } });
});

test('when a host is killed its guest is told so, and the next command takes the folder', async () => {
  const dataFolder = scratchFolder();
  const app = commandLine(dataFolder).start('serve');
  onTestFinished(() => void app.kill('SIGKILL'));
  await once(app.stdout, 'data');
  const guest = await attach({ dataFolder });
  await guest.api.agents.add.mutate({ name: 'radio' });
  app.kill('SIGKILL');
  await once(app, 'exit');
  expect(await guest.api.agents.list.query().catch(failureOf)).toMatchObject({ code: 'engine_stopped' });

  const next = await startApp({ dataFolder });
  expect([next.url, await next.api.agents.list.query()]).toMatchObject([guest.address.url, [{ name: 'radio' }]]);
});

test('an app whose last port is taken moves, but one that was given a port refuses', async () => {
  const first = await startApp();
  await first.detach();
  const port = Number(new URL(first.url).port);
  await startApp({ port });
  await expect(startApp({ dataFolder: first.dataFolder, port })).rejects.toThrow('port_in_use');
  const moved = await startApp({ dataFolder: first.dataFolder });
  expect(moved.url).not.toBe(first.url);
  expect((await moved.api.agents.connection.query()).url).toBe(`${moved.url}/mcp`);
});

test('another version of the engine, or a file as the folder, is refused by name', async () => {
  const { dataFolder, address } = await startApp();
  writeFileSync(addressFile(dataFolder), JSON.stringify({ ...address, version: '0.0.1' }));
  await expect(attach({ dataFolder })).rejects.toThrow('engine_version');
  await expect(attach({ dataFolder: join(addressFile(dataFolder), 'x') })).rejects.toThrow('data_folder_unusable');
});
