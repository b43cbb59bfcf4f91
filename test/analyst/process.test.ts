import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { AnalystProcess } from '../../main/analyst/process.ts';
import { ensureModels } from '../support/models.ts';
import { HANDOVER } from './support.ts';

const LONG = { transcript: { cues: Array.from({ length: 5000 }, () => HANDOVER.cues).flat() } };
const SHORT = { mask: 'Dock 4 is clear.' };
const PATIENTLY = { timeout: 30_000 };

let folder: string;
beforeAll(async () => void (folder = (await ensureModels('minilm')).folderOf('minilm')));

function start(idleMilliseconds = 60_000, modelFolder = folder) {
  const worker = new AnalystProcess(() => modelFolder, idleMilliseconds);
  onTestFinished(() => worker.close());
  return worker;
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a crash costs the call in hand and not the one behind it', async () => {
  const worker = start();
  await worker.ask(SHORT);
  const [first, second] = [worker.ask(LONG), worker.ask(SHORT)];
  await new Promise(setImmediate);
  process.kill(worker.pid!, 'SIGKILL');
  await expect(first).rejects.toMatchObject({ code: 'analyst_crashed' });
  expect(await second).toBe(SHORT.mask);
});

test('cancelling stops the work, and the next call is answered', async () => {
  const worker = start();
  await expect(worker.ask(LONG, AbortSignal.timeout(300))).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(await worker.ask(SHORT)).toBe(SHORT.mask);
});

test('stops when idle, and starts again on demand', async () => {
  const worker = start(50);
  await worker.ask(SHORT);
  const pid = worker.pid!;
  await expect.poll(() => isRunning(pid), PATIENTLY).toBe(false);
  expect(await worker.ask(SHORT)).toBe(SHORT.mask);
});

test('closing ends the process and the calls that wait for it', async () => {
  const worker = start();
  await worker.ask();
  const pid = worker.pid!;
  const outcome = worker.ask(LONG).catch((error) => error.code);
  await worker.close();
  expect([await outcome, isRunning(pid)]).toEqual(['analyst_stopped', false]);
});

test('a model that does not load is reported', async () => {
  await expect(start(60_000, tmpdir()).ask(SHORT)).rejects.toMatchObject({ code: 'model_damaged' });
});

test('does not outlive a parent that is killed in the middle of a call', async () => {
  const script = `
    import { AnalystProcess } from ${JSON.stringify(new URL('../../main/analyst/process.ts', import.meta.url))};
    const worker = new AnalystProcess(() => ${JSON.stringify(folder)}, 60_000);
    await worker.ask({ mask: 'Ready.' });
    void worker.ask({ mask: 'Dock 4 is clear. '.repeat(200_000) });
    setTimeout(() => console.log('started'), 500);`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script]);
  await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  // The child shares its parent's stderr, which closes only when both have ended.
  await expect(once(parent.stderr.resume(), 'close', { signal: AbortSignal.timeout(30_000) })).resolves.toBeDefined();
});
