import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import envPaths from 'env-paths';
import { Failure } from '../base/failure.ts';
import { requireFreeSpace } from '../base/files.ts';
import {
  type CatalogEntry,
  catalogEntry,
  downloadBytes,
  MODEL_NAMES,
  type ModelName,
  spaceToConvert,
} from './catalog.ts';
import { convert, copyConverted, holdsConverted, holdsSource, MANIFEST } from './model-files.ts';

export interface ModelState {
  name: ModelName;
  job: CatalogEntry['job'];
  repository: string;
  downloadBytes: number;
  state: 'ready' | 'missing';
}

export interface ModelProgress {
  /** `waiting`: another process is installing this model. */
  phase: 'waiting' | 'downloading' | 'converting';
  /** Bytes of the download. */
  done: number;
  total: number;
}

export interface InstallOptions {
  onProgress?: (progress: ModelProgress) => void;
  signal?: AbortSignal;
}

/** Deep enough for a Hugging Face cache: hub/models--NAME/snapshots/REVISION. */
const IMPORT_DEPTH = 4;

export function defaultModelsFolder(): string {
  return resolve(process.env.SHIFTSCRIBE_MODELS || join(envPaths('shiftscribe', { suffix: '' }).cache, 'models'));
}

/** Converted models, a folder each. A folder appears by one rename, so it is either whole or absent. */
export class ModelStore {
  readonly folder: string;
  readonly #environment: NodeJS.ProcessEnv;

  constructor(folder: string, environment = process.env) {
    this.folder = folder;
    this.#environment = environment;
  }

  list(): ModelState[] {
    return MODEL_NAMES.map((name) => {
      const entry = catalogEntry(name);
      const state = this.#isReady(name) ? 'ready' : 'missing';
      return { name, job: entry.job, repository: entry.repository, downloadBytes: downloadBytes(entry), state };
    });
  }

  folderOf(name: ModelName): string {
    if (this.#isReady(name)) return this.#pathOf(name);
    throw new Failure(
      'model_missing',
      `The model ${name} is not on this workstation. Download it under Settings in the app, or with ` +
        `\`shiftscribe models download ${name}\`. With no network, use \`shiftscribe models import FOLDER\`.`,
    );
  }

  async download(name: ModelName, options: InstallOptions = {}): Promise<void> {
    const entry = catalogEntry(name);
    const total = downloadBytes(entry);
    await this.#install(name, options, async (target, work) => {
      let source = this.#hubCacheFolder(entry);
      if (!(await holdsSource(source, entry))) {
        source = join(work, 'source');
        await mkdir(source, { recursive: true });
        const { downloadFiles } = await import('./download.ts');
        await downloadFiles(entry, source, {
          endpoint: this.#environment.HF_ENDPOINT || 'https://huggingface.co',
          onBytes: (done) => options.onProgress?.({ phase: 'downloading', done, total }),
          signal: options.signal,
        });
      }
      options.onProgress?.({ phase: 'converting', done: total, total });
      await convert(entry, source, target, options.signal);
    });
  }

  /** Installs every model in or below a folder, as the publisher's files or converted, and returns those. */
  async importFolder(path: string): Promise<ModelState[]> {
    const found = new Set<ModelName>();
    for await (const source of foldersWithin(path, IMPORT_DEPTH)) {
      for (const name of MODEL_NAMES) {
        const entry = catalogEntry(name);
        const isConverted = await holdsConverted(source, entry);
        if (!isConverted && !(await holdsSource(source, entry))) continue;
        await this.#install(name, {}, (target) =>
          isConverted ? copyConverted(source, target) : convert(entry, source, target),
        );
        found.add(name);
      }
    }
    if (found.size > 0) return this.list().filter(({ name }) => found.has(name));
    throw new Failure(
      'model_not_found',
      `No model was found in ${path}. Give a copy of the models folder of a workstation with this version of Shiftscribe, ` +
        "or a folder with the publisher's model.safetensors and its .json files, complete and unchanged.",
    );
  }

  /** `fill` writes the converted files to `target`. What else it puts in `work` is kept until it has succeeded. */
  async #install(
    name: ModelName,
    options: InstallOptions,
    fill: (target: string, work: string) => Promise<void>,
  ): Promise<void> {
    if (this.#isReady(name)) return;
    const release = await this.#lock(name, options);
    const work = join(this.folder, `.${name}.partial`);
    const target = join(work, 'converted');
    try {
      if (this.#isReady(name)) return;
      await requireFreeSpace(this.folder, spaceToConvert(catalogEntry(name)), 'The model');
      await remove(target);
      await mkdir(target, { recursive: true });
      await fill(target, work);
      for (const older of await readdir(this.folder)) {
        if (older.startsWith(`${name}@`)) await remove(join(this.folder, older));
      }
      await rename(target, this.#pathOf(name));
      await remove(work);
    } finally {
      await remove(target).finally(release);
    }
  }

  async #lock(name: ModelName, { onProgress, signal }: InstallOptions): Promise<() => void> {
    const { tryLock } = await import('../base/lock.ts');
    await mkdir(this.folder, { recursive: true });
    for (;;) {
      const release = tryLock(join(this.folder, `.${name}.lock`));
      if (release) return release;
      onProgress?.({ phase: 'waiting', done: 0, total: downloadBytes(catalogEntry(name)) });
      await sleep(250, undefined, { signal });
    }
  }

  #isReady(name: ModelName): boolean {
    return existsSync(join(this.#pathOf(name), MANIFEST));
  }

  #pathOf(name: ModelName): string {
    const { revision, format } = catalogEntry(name);
    return join(this.folder, `${name}@${revision.slice(0, 7)}-${format}`);
  }

  /** Where Hugging Face's own clients would have put this model. */
  #hubCacheFolder({ repository, revision }: CatalogEntry): string {
    const { HF_HUB_CACHE, HF_HOME } = this.#environment;
    const cache = HF_HUB_CACHE || join(HF_HOME || join(homedir(), '.cache', 'huggingface'), 'hub');
    return join(cache, `models--${repository.replace('/', '--')}`, 'snapshots', revision);
  }
}

async function* foldersWithin(folder: string, depth: number): AsyncIterable<string> {
  yield folder;
  if (depth === 0) return;
  // A USB stick has system folders that cannot be read.
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (entry.isDirectory()) yield* foldersWithin(join(folder, entry.name), depth - 1);
  }
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}
