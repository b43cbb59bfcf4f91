import { closeSync, createReadStream, fstatSync, openSync, readSync, statSync } from 'node:fs';

/** Random access for reading headers, and a stream for the sound. */
export class AudioFile {
  readonly path: string;
  readonly size: number;

  constructor(path: string) {
    this.path = path;
    this.size = statSync(path).size;
  }

  /** Shorter than asked for at the end of the file. */
  read(position: number, length: number): Buffer {
    const descriptor = openSync(this.path, 'r');
    try {
      const bytes = Buffer.alloc(Math.max(0, Math.min(length, fstatSync(descriptor).size - position)));
      readSync(descriptor, bytes, 0, bytes.length, position);
      return bytes;
    } finally {
      closeSync(descriptor);
    }
  }

  /** In small pieces, since a few kilobytes of compressed silence can be minutes of samples. */
  async *stream(start = 0, end = this.size, pieceBytes = 1 << 13): AsyncIterable<Buffer> {
    if (start >= end) return;
    for await (const bytes of createReadStream(this.path, { start, end: end - 1, highWaterMark: 1 << 18 })) {
      for (let at = 0; at < bytes.length; at += pieceBytes) yield bytes.subarray(at, at + pieceBytes);
    }
  }
}
