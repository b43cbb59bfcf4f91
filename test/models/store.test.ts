import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { tryLock } from '../../main/base/lock.ts';
import type { CatalogEntry } from '../../main/models/catalog.ts';
import { downloadFiles } from '../../main/models/download.ts';
import { ModelStore } from '../../main/models/store.ts';
import { scratchFolder } from '../support/scratch.ts';
import { ensureModels } from '../support/models.ts';

async function startHub(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as any).port}`;
}

describe('downloading', () => {
  const weights = randomBytes(300_000);
  const sha256 = createHash('sha256').update(weights).digest('hex');
  const entry: CatalogEntry = {
    job: 'speech',
    format: 1,
    repository: 'a/b',
    revision: 'abc',
    files: [['weights', weights.length, sha256]],
  };
  const download = async (folder: string, listener: RequestListener, model = entry) =>
    downloadFiles(model, folder, { endpoint: await startHub(listener), onBytes: () => {} });

  test('goes on from the pinned revision where a connection broke', async () => {
    const folder = scratchFolder();
    const starts: number[] = [];
    await download(folder, (request, response) => {
      expect(request.url).toBe('/a/b/resolve/abc/weights');
      const start = Number(/\d+/.exec(request.headers.range ?? '0')![0]);
      starts.push(start);
      response.writeHead(start ? 206 : 200, { 'content-length': weights.length - start });
      response.write(weights.subarray(start, start + 100_000), () => setTimeout(() => response.destroy(), 100));
    });
    expect(starts.length).toBeGreaterThanOrEqual(3);
    expect(readFileSync(join(folder, 'weights')).equals(weights)).toBe(true);
  });

  test('starts over when the server ignores the range', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'weights'), weights.subarray(0, 1000));
    await download(folder, (_, response) => response.end(weights));
    expect(readFileSync(join(folder, 'weights')).equals(weights)).toBe(true);
  });

  test('removes a file with the wrong checksum', async () => {
    const folder = scratchFolder();
    await expect(download(folder, (_, response) => response.end(randomBytes(weights.length)))).rejects.toThrow(
      'model_damaged',
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  test('checks the free disk before it asks for anything', async () => {
    const huge = { ...entry, files: [['weights', 2 ** 52, sha256] as const] };
    await expect(download(scratchFolder(), () => expect.unreachable(), huge)).rejects.toThrow('disk_full');
  });

  test('names a refusal by HF_ENDPOINT, and the model stays missing', async () => {
    const HF_ENDPOINT = await startHub((_, response) => response.writeHead(403).end());
    const store = new ModelStore(scratchFolder(), { HF_ENDPOINT, HF_HOME: scratchFolder() });
    await expect(store.download('whisper-tiny')).rejects.toThrow(/model_download_failed.*HTTP 403.*models import/);
    expect(() => store.folderOf('whisper-tiny')).toThrow(/model_missing.*Settings.*models download whisper-tiny/);
  });
});

describe('with a converted model', () => {
  let converted: string;
  beforeAll(async () => {
    converted = (await ensureModels('whisper-tiny')).folderOf('whisper-tiny');
  });

  function copyToStick() {
    const stick = scratchFolder();
    cpSync(converted, join(stick, 'models', 'renamed'), { recursive: true });
    return stick;
  }

  test("another workstation's copy is imported", async () => {
    const store = new ModelStore(scratchFolder());
    expect(await store.importFolder(copyToStick())).toMatchObject([{ name: 'whisper-tiny', state: 'ready' }]);
    expect(readdirSync(store.folderOf('whisper-tiny'))).toEqual(readdirSync(converted));
  });

  test('a damaged copy, or a folder with no model, is refused', async () => {
    const store = new ModelStore(scratchFolder());
    const stick = copyToStick();
    appendFileSync(join(stick, 'models', 'renamed', readdirSync(converted)[0]!), 'x');
    await expect(store.importFolder(stick)).rejects.toThrow('model_damaged');
    await expect(store.importFolder(scratchFolder())).rejects.toThrow('model_not_found');
    expect(store.list().filter(({ state }) => state === 'ready')).toEqual([]);
  });

  test('a second download waits for the first, and then has nothing to do', async () => {
    const HF_ENDPOINT = await startHub(() => expect.unreachable());
    const store = new ModelStore(scratchFolder(), { HF_ENDPOINT, HF_HOME: scratchFolder() });
    const release = tryLock(join(store.folder, '.whisper-tiny.lock'))!;
    const phases = new Set<string>();
    const second = store.download('whisper-tiny', { onProgress: ({ phase }) => phases.add(phase) });
    await expect.poll(() => phases.size).toBe(1);
    cpSync(converted, join(store.folder, basename(converted)), { recursive: true });
    release();
    await second;
    expect([...phases]).toEqual(['waiting']);
  });
});
