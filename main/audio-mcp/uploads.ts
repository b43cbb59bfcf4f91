import { createHash, type Hash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { Failure } from '../base/failure.ts';
import { requireFreeSpace } from '../base/files.ts';
import { HEAD_BYTES } from './decode/formats.ts';
import { inspect, inspectStart } from './decode/inspect.ts';
import { cutOff, requireWithinLimits } from './decode/refusals.ts';
import type { Recording, Spool } from './spool.ts';

export interface Chunk extends Pick<Recording, 'name' | 'site' | 'shift'> {
  audio_ref?: string;
  /** The size of the whole file, where the sender knows it. */
  size_bytes?: number;
  bytes: Buffer;
  done: boolean;
}

interface Upload extends Omit<Chunk, 'bytes' | 'done'> {
  hash: Hash;
  received: number;
}

/** Files on their way into the spool. One that is refused, at any chunk, leaves nothing behind. */
export class Uploads {
  readonly #spool: Spool;
  readonly #open = new Map<string, Upload>();

  constructor(spool: Spool) {
    this.#spool = spool;
  }

  async add({ audio_ref, bytes, done, ...details }: Chunk): Promise<Pick<Recording, 'audio_ref'> | Recording> {
    const ref = audio_ref ?? (await this.#begin(details));
    const upload = this.#open.get(ref);
    if (!upload)
      throw new Failure(
        'audio_not_found',
        'No file is being added under this ref. Send the file again from its start.',
      );
    try {
      const path = this.#spool.audioPath(ref);
      const isStart = upload.received < HEAD_BYTES;
      upload.received += bytes.length;
      requireWithinLimits({ bytes: upload.received });
      appendFileSync(path, bytes, { flush: done });
      upload.hash.update(bytes);
      if (done) return await this.#finish(ref, upload);
      if (isStart) inspectStart(path);
      return { audio_ref: ref };
    } catch (error) {
      this.#open.delete(ref);
      this.#spool.remove(ref);
      throw error;
    }
  }

  discard(ref: string): void {
    if (this.#open.delete(ref)) this.#spool.remove(ref);
  }

  discardAll(): void {
    for (const ref of this.#open.keys()) this.discard(ref);
  }

  async #begin(details: Omit<Upload, 'hash' | 'received'>): Promise<string> {
    requireWithinLimits({ bytes: details.size_bytes });
    await requireFreeSpace(this.#spool.folder, details.size_bytes ?? 0, 'A working copy of the recording');
    const ref = this.#spool.reserve();
    this.#open.set(ref, { ...details, hash: createHash('sha256'), received: 0 });
    return ref;
  }

  async #finish(ref: string, { name, site, shift, size_bytes, received, hash }: Upload): Promise<Recording> {
    if (received < (size_bytes ?? 0)) throw cutOff();
    const now = this.#spool.now();
    const facts = await inspect(this.#spool.audioPath(ref), now);
    this.#open.delete(ref);
    const added = { audio_ref: ref, source: 'file', state: 'ready', added_at: now.toISOString() } as const;
    return this.#spool.save({ ...added, name, site, shift, sha256: hash.digest('hex'), ...facts });
  }
}
