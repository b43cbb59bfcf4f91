import { closeSync, fdatasync, fdatasyncSync, fstatSync, openSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { AudioFile } from '../decode/audio-file.ts';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';

/** A capture is a WAV file, 16-bit mono, whose header is brought up to date as it grows. */
const HEADER_BYTES = 44;
export const BYTES_PER_SECOND = SAMPLE_RATE * 2;
const POLL_MILLISECONDS = 50;

export function createCapture(path: string): void {
  writeFileSync(path, header(0));
}

export function capturedSeconds(path: string): number {
  return dataBytes(statSync(path).size) / BYTES_PER_SECOND;
}

export class CaptureWriter {
  readonly #descriptor: number;
  #bytes: number;

  /** Goes on at the end of what is there, whatever the header says. */
  constructor(path: string) {
    this.#descriptor = openSync(path, 'r+');
    this.#bytes = dataBytes(fstatSync(this.#descriptor).size);
  }

  get seconds(): number {
    return this.#bytes / BYTES_PER_SECOND;
  }

  /** Survives a crash of the program at once, and a power cut after `flush`. */
  append(frame: Int16Array): void {
    this.#bytes += writeSync(this.#descriptor, frame, 0, frame.byteLength, HEADER_BYTES + this.#bytes);
  }

  /** Does not wait for the disk. One that has failed shows at the next write. */
  flush(): void {
    this.#writeHeader();
    fdatasync(this.#descriptor, () => {});
  }

  close(): void {
    try {
      this.#writeHeader();
      fdatasyncSync(this.#descriptor);
    } finally {
      closeSync(this.#descriptor);
    }
  }

  #writeHeader(): void {
    writeSync(this.#descriptor, header(this.#bytes), 0, HEADER_BYTES, 0);
  }
}

/** Reads from a given time, and waits for more for as long as the file `isGrowing`. */
export async function* readCapture(
  path: string,
  fromSeconds: number,
  isGrowing: () => boolean,
  signal: AbortSignal,
): AsyncIterable<Float32Array> {
  const file = new AudioFile(path);
  let position = HEADER_BYTES + Math.round(fromSeconds * SAMPLE_RATE) * 2;
  for (;;) {
    const mayGrow = isGrowing();
    const bytes = file.read(position, 10 * BYTES_PER_SECOND);
    const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
    position += samples.byteLength;
    if (samples.length > 0) yield new Float32Array(samples).map((sample) => sample / 32768);
    else if (mayGrow) await sleep(POLL_MILLISECONDS, undefined, { signal });
    else return;
  }
}

function dataBytes(fileBytes: number): number {
  return Math.max(0, fileBytes - (fileBytes % 2) - HEADER_BYTES);
}

function header(bytes: number): Buffer {
  const wav = Buffer.alloc(HEADER_BYTES);
  wav.write('RIFF....WAVEfmt ');
  wav.writeUInt32LE(HEADER_BYTES - 8 + bytes, 4);
  wav.writeUInt32LE(16, 16);
  wav.writeUInt16LE(1, 20); // PCM
  wav.writeUInt16LE(1, 22); // channels
  wav.writeUInt32LE(SAMPLE_RATE, 24);
  wav.writeUInt32LE(BYTES_PER_SECOND, 28);
  wav.writeUInt16LE(2, 32); // bytes a sample
  wav.writeUInt16LE(16, 34); // bits a sample
  wav.write('data', 36);
  wav.writeUInt32LE(bytes, 40);
  return wav;
}
