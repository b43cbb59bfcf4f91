import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { attach } from '../../main/api/attach.ts';
import { traces } from '../custody/support.ts';
import { commandLine } from '../support/command.ts';
import { ensureModels } from '../support/models.ts';
import { scratchFolder } from '../support/site.ts';

const LABELS = ['--site', 'nord', '--shift', 'late', '--consent-basis', 'agreed'];

async function workstationWithBackup() {
  const [dataFolder, file] = [scratchFolder(), join(scratchFolder(), 'handover.txt')];
  const { json, run } = commandLine(dataFolder);
  writeFileSync(file, 'All quiet.');
  const [{ id }] = (await json('import', file, ...LABELS)).value;
  return { dataFolder, json, run, id, path: (await json('backups', 'take')).value.path };
}

test('a real recording is shown first, then erased with its audio and the name of its file', async () => {
  await ensureModels('whisper-tiny', 'minilm');
  const [dataFolder, file] = [scratchFolder(), join(scratchFolder(), 'Zqfile.ogg')];
  const { json, run } = commandLine(dataFolder);
  copyFileSync(join(import.meta.dirname, '../fixtures/handover.ogg'), file);
  await json('settings', 'set', 'store_audio', 'true');
  const id = (await json('transcribe', file, ...LABELS)).value.result.transcript_artifact_id;
  await json('backups', 'take');

  expect((await run('erase', id)).stdout).toMatch(/Artifacts: 3[^]*Zqfile\.ogg\nNothing was erased/);
  expect(traces(dataFolder)).toHaveLength(2);
  expect(await json('erase', id, '--yes')).toMatchObject({ code: 0, value: { id, finished: true } });
  expect([traces(dataFolder), existsSync(file)]).toEqual([[], true]);
  expect((await run('audit', '--csv')).stdout).toContain(`"recording.erased","${id}"`);
});

test('a restore reaches the running app, which keeps its address and tells its window', async () => {
  const { dataFolder, json, id, path } = await workstationWithBackup();
  const app = await attach({ dataFolder, stays: true });
  onTestFinished(app.detach);
  await app.api.custody.relabel.mutate({ id, site: 'sued' });
  const headers = { authorization: `Bearer ${app.address.token}`, accept: 'text/event-stream' };
  const changes = await fetch(`${app.address.url}/api/trpc/app.changes`, { headers });
  const ended = changes.text().catch(() => 'cut off');

  expect(await json('backups', 'restore', path)).toMatchObject({ code: 0, value: { path } });
  expect((await app.api.artifacts.get.query({ id })).artifact.labels.site).toBe('nord');
  expect(app.host!.engine.artifacts.get(id).labels.site).toBe('nord');
  expect(await ended).toBe('cut off');
});

test('a database that cannot be opened is named as damaged, set aside and restored', async () => {
  const { dataFolder, json, run, id, path } = await workstationWithBackup();
  writeFileSync(join(dataFolder, 'shiftscribe.db'), 'x'.repeat(9000));
  expect(await json('doctor')).toMatchObject({ code: 1, value: { error: { code: 'database_damaged' } } });
  expect(await json('backups', 'restore', path)).toMatchObject({ code: 0 });
  expect((await run('artifacts', 'cat', id)).stdout).toBe('All quiet.');
  expect(readFileSync(join(dataFolder, 'damaged', 'shiftscribe.db'))).toHaveLength(9000);
});
