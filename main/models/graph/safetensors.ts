import { closeSync, openSync, readSync } from 'node:fs';

/** Numbers in row-major order. */
export interface Weights {
  data: Float32Array;
  shape: number[];
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

/** Reads one tensor at a time, so that a model never has to fit in memory. The file's checksum is already verified. */
export class Safetensors {
  readonly #file: number;
  readonly #entries: Record<string, Entry | undefined>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
    const headerLength = Number(Buffer.from(this.#bytes(0, 8)).readBigUInt64LE());
    this.#entries = JSON.parse(Buffer.from(this.#bytes(8, headerLength)).toString());
    this.#dataStart = 8 + headerLength;
  }

  read(name: string): Weights {
    const entry = this.#entries[name];
    if (!entry) throw new Error(`The model has no tensor named ${name}.`);
    const [start, end] = entry.data_offsets;
    const bytes = this.#bytes(this.#dataStart + start, end - start);
    if (entry.dtype === 'F32') return { data: new Float32Array(bytes), shape: entry.shape };
    if (entry.dtype === 'F16') return { data: widen(new Uint16Array(bytes)), shape: entry.shape };
    throw new Error(`The tensor ${name} is of type ${entry.dtype}; only F32 and F16 can be read.`);
  }

  close(): void {
    closeSync(this.#file);
  }

  #bytes(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.#file, bytes, 0, length, position) < length) throw new Error('The model file is cut off.');
    return bytes.buffer;
  }
}

/** Finite half-precision numbers as single precision. Node 22 has no Float16Array. */
function widen(halves: Uint16Array): Float32Array {
  const bits = new Uint32Array(halves.length);
  const numbers = new Float32Array(bits.buffer);
  for (let index = 0; index < halves.length; index++) {
    const half = halves[index]!;
    bits[index] = ((half & 0x8000) << 16) | ((half & 0x7fff) << 13);
    numbers[index]! *= 2 ** (127 - 15);
  }
  return numbers;
}
