import { createWriteStream, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import { describeFailure, Failure, messageOf } from '../base/failure.ts';
import { requireFreeSpace, sha256OfFile } from '../base/files.ts';
import { type CatalogEntry, downloadBytes, spaceToConvert } from './catalog.ts';

/** Attempts in a row that bring no new byte. */
const ATTEMPTS = 3;
const NEXT_STEP =
  'Check the connection (HTTPS_PROXY and HF_ENDPOINT are honoured) and try again: the download resumes where it stopped. ' +
  'On a workstation with no network, use `shiftscribe models import FOLDER`.';

interface DownloadOptions {
  endpoint: string;
  onBytes: (done: number) => void;
  signal?: AbortSignal;
}

/** Completes the publisher's files in `folder`, and checks each against its pinned checksum. */
export async function downloadFiles(entry: CatalogEntry, folder: string, options: DownloadOptions): Promise<void> {
  const present = entry.files.reduce((sum, [name]) => sum + sizeOf(join(folder, name)), 0);
  await requireFreeSpace(folder, spaceToConvert(entry) + downloadBytes(entry) - present, 'The model');

  const dispatcher = new EnvHttpProxyAgent();
  let finished = 0;
  try {
    for (const [name, bytes, sha256] of entry.files) {
      const file = join(folder, name);
      const url = `${options.endpoint.replace(/\/$/, '')}/${entry.repository}/resolve/${entry.revision}/${name}`;
      const onBytes = (done: number): void => options.onBytes(finished + done);
      await complete({ url, file, bytes, dispatcher, onBytes, signal: options.signal });
      if ((await sha256OfFile(file)) !== sha256) {
        await rm(file);
        throw new Failure(
          'model_damaged',
          `${name} of ${entry.repository} does not match its checksum, and was removed. Try again; if it recurs, a proxy or mirror is changing the file.`,
        );
      }
      finished += bytes;
    }
  } finally {
    await dispatcher.destroy();
  }
}

interface Transfer extends Omit<DownloadOptions, 'endpoint'> {
  url: string;
  file: string;
  bytes: number;
  dispatcher: Dispatcher;
}

async function complete(transfer: Transfer): Promise<void> {
  let furthest = sizeOf(transfer.file);
  let failures = 0;
  while (sizeOf(transfer.file) < transfer.bytes) {
    try {
      await fetchRest(transfer);
    } catch (error) {
      transfer.signal?.throwIfAborted();
      if (describeFailure(error).code !== 'internal_error') throw error;
      failures = sizeOf(transfer.file) > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, sizeOf(transfer.file));
      if (failures === ATTEMPTS) throw failed(transfer.url, messageOf((error as Error).cause ?? error));
      await sleep(failures * 1000, undefined, { signal: transfer.signal });
    }
  }
}

async function fetchRest({ url, file, bytes, dispatcher, onBytes, signal }: Transfer): Promise<void> {
  const start = sizeOf(file);
  const response = await fetch(url, { dispatcher, signal, headers: start ? { range: `bytes=${start}-` } : {} });
  const { status, body } = response;
  if (status >= 500 || status === 429) throw new Error(`HTTP ${status}`);
  if (!response.ok || !body) throw failed(url, `HTTP ${status}`);

  // A server may ignore the range and send the whole file.
  let done = status === 206 ? start : 0;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      yield chunk;
      onBytes((done += chunk.length));
      if (done > bytes) return;
    }
  }
  await pipeline(counted(body), createWriteStream(file, { flags: done ? 'a' : 'w', highWaterMark: 1 << 22 }));
  if (done < bytes) throw new Error('the answer ended early');
}

function failed(url: string, cause: string): Failure {
  return new Failure('model_download_failed', `The download from ${new URL(url).host} failed (${cause}). ${NEXT_STEP}`);
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
