import { once } from 'node:events';
import { copyFile, open, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Failure } from '../base/failure.ts';
import { sha256OfFile } from '../base/files.ts';
import { workerFile } from '../base/package.ts';
import type { CatalogEntry } from './catalog.ts';

/** Lies in every converted folder, so that a copy of it can be recognised and checked on another workstation. */
export const MANIFEST = 'shiftscribe-model.json';

interface Manifest {
  revision: string;
  format: CatalogEntry['format'];
  sha256: Record<string, string>;
}

/** Whether a folder holds the publisher's files of this model, unchanged. */
export async function holdsSource(folder: string, { files }: CatalogEntry): Promise<boolean> {
  for (const [name, bytes] of files) {
    if ((await stat(join(folder, name)).catch(() => undefined))?.size !== bytes) return false;
  }
  for (const [name, , sha256] of files) {
    if ((await sha256OfFile(join(folder, name))) !== sha256) return false;
  }
  return true;
}

export async function holdsConverted(folder: string, entry: CatalogEntry): Promise<boolean> {
  const manifest = await readManifest(folder).catch(() => undefined);
  return manifest?.revision === entry.revision && manifest.format === entry.format;
}

export async function convert(
  entry: CatalogEntry,
  source: string,
  target: string,
  signal?: AbortSignal,
): Promise<void> {
  const worker = new Worker(workerFile(import.meta.url, 'convert'), { workerData: { job: entry.job, source, target } });
  try {
    await once(worker, 'exit', { signal });
  } finally {
    await worker.terminate();
  }
  const manifest: Manifest = { revision: entry.revision, format: entry.format, sha256: {} };
  for (const name of await readdir(target)) manifest.sha256[name] = await seal(join(target, name));
  await writeFile(join(target, MANIFEST), JSON.stringify(manifest, null, 2), { flush: true });
}

export async function copyConverted(source: string, target: string): Promise<void> {
  const manifest = await readManifest(source);
  const present = await readdir(source);
  for (const [name, sha256] of Object.entries(manifest.sha256)) {
    if (present.includes(name)) await copyFile(join(source, name), join(target, name));
    if (!present.includes(name) || (await seal(join(target, name))) !== sha256) {
      throw new Failure(
        'model_damaged',
        `${name} in ${basename(source)} is missing or damaged. Copy that folder again.`,
      );
    }
  }
  await writeFile(join(target, MANIFEST), JSON.stringify(manifest, null, 2), { flush: true });
}

async function readManifest(folder: string): Promise<Manifest> {
  return JSON.parse(await readFile(join(folder, MANIFEST), 'utf8'));
}

/** Gets a file onto the disk, so that a power cut cannot leave a ready model with holes in it. Returns its checksum. */
async function seal(file: string): Promise<string> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
  return sha256OfFile(file);
}
