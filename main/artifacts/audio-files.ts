import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Clock } from '../base/clock.ts';
import { sha256 } from '../base/hash.ts';

/** Audio that is on disk, and does not have its row yet. */
export interface StagedAudio {
  sha256: string;
  size: number;
}

/** Stored audio, named by its hash. A file is written before its row, so a crash can leave an orphan but never a hole. */
export class AudioFiles {
  readonly folder: string;
  readonly #clock: Clock;
  readonly #writing = new Set<string>();
  readonly #staged = new Map<string, StagedAudio & { at: number }>();

  constructor(folder: string, clock: Clock) {
    this.folder = folder;
    this.#clock = clock;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(bytes: Uint8Array): void {
    const partial = this.path(randomUUID());
    writeFileSync(partial, bytes, { flush: true });
    renameSync(partial, this.path(sha256(bytes)));
  }

  /** Writes audio of any length without holding it in memory. */
  async stage(chunks: AsyncIterable<Uint8Array>): Promise<StagedAudio> {
    const partial = randomUUID();
    const hash = createHash('sha256');
    const file = createWriteStream(this.path(partial), { flush: true });
    this.#writing.add(partial);
    try {
      await pipeline(async function* () {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      }, file);
      const staged = { sha256: hash.digest('hex'), size: file.bytesWritten, at: this.#clock().getTime() };
      renameSync(this.path(partial), this.path(staged.sha256));
      this.#staged.set(staged.sha256, staged);
      return staged;
    } finally {
      this.#writing.delete(partial);
      rmSync(this.path(partial), { force: true });
    }
  }

  /** Hands over what `stage` wrote, once. */
  claim(hash: string): StagedAudio | undefined {
    const staged = this.#staged.get(hash);
    this.#staged.delete(hash);
    return staged;
  }

  sweep(isReferenced: (hash: string) => boolean, patience: number): void {
    for (const name of readdirSync(this.folder)) {
      const awaitsRow = this.#clock().getTime() - (this.#staged.get(name)?.at ?? -Infinity) < patience;
      if (this.#writing.has(name) || awaitsRow || isReferenced(name)) continue;
      this.#staged.delete(name);
      rmSync(this.path(name), { force: true });
    }
  }
}
