import type { AudioFile } from './audio-file.ts';
import { cutOff } from './refusals.ts';

interface Box {
  type: string;
  start: number;
  end: number;
}

const PATH_TO_OFFSETS = ['moov', 'trak', 'mdia', 'minf', 'stbl'];

/** The index (`moov`). A recorder writes it last, so a file without one is cut off. */
export function mp4Index(file: AudioFile): Box {
  const all = [...boxes((position) => file.read(position, 16), 0, file.size)];
  const index = all.find(({ type }) => type === 'moov');
  if (!index || all.some(({ type, end }) => end > file.size && ['moov', 'moof', 'mdat'].includes(type))) throw cutOff();
  return index;
}

/**
 * The decoder holds everything until it has seen the index, and phones put that at the end.
 * So a copy of the index goes first, with its offsets moved by its own length.
 */
export async function* mp4Stream(file: AudioFile): AsyncIterable<Uint8Array> {
  const { start, end } = mp4Index(file);
  const index = file.read(start, end - start);
  const isFragmented = [...childrenOf(index, 8, index.length)].some(({ type }) => type === 'mvex');
  if (!isFragmented) {
    moveOffsets(index, 0, index.length);
    yield index;
  }
  yield* file.stream();
}

function moveOffsets(index: Buffer, from: number, to: number): void {
  for (const { type, start, end } of childrenOf(index, from, to)) {
    if (PATH_TO_OFFSETS.includes(type)) moveOffsets(index, start + 8, end);
    for (let at = start + 16; type === 'stco' && at + 4 <= end; at += 4) {
      index.writeUInt32BE(index.readUInt32BE(at) + index.length, at);
    }
    for (let at = start + 16; type === 'co64' && at + 8 <= end; at += 8) {
      index.writeBigUInt64BE(index.readBigUInt64BE(at) + BigInt(index.length), at);
    }
  }
}

function childrenOf(bytes: Buffer, from: number, to: number): Iterable<Box> {
  return boxes((position) => bytes.subarray(position), from, to);
}

function* boxes(headerAt: (position: number) => Buffer, from: number, to: number): Iterable<Box> {
  for (let start = from; start + 8 <= to;) {
    const header = headerAt(start);
    const short = header.readUInt32BE(0);
    const length = short === 1 && header.length >= 16 ? Number(header.readBigUInt64BE(8)) : short || to - start;
    if (length < 8) return;
    yield { type: header.toString('latin1', 4, 8), start, end: start + length };
    start += length;
  }
}
