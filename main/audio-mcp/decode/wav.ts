import type { AudioFile } from './audio-file.ts';
import { cutOff, undecodable } from './refusals.ts';

export interface WavLayout {
  /** The `fmt ` chunk with its header. */
  format: Buffer;
  channels: number;
  dataStart: number;
  /** As the header has it: past the end of a file that is cut off. */
  dataEnd: number;
  seconds: number;
  /** From a field recorder's `bext` chunk, or the `ICRD` tag. */
  dates: string[];
}

/** What programs write as the length when they cannot know it, because they write to a pipe. */
const UNKNOWN_LENGTHS = [0, 0x7ffff000, 0x7fffffff, 0x80000000, 0xffffffff];
const ADPCM_CODECS = [0x02, 0x11];
const MAX_CHUNKS = 1000;

/** The decoder reads neither RF64 nor padded chunks, and reports no length, so the chunks are walked here. */
export function wavLayout(file: AudioFile): WavLayout {
  let format: Buffer | undefined;
  let data: { start: number; end: number } | undefined;
  let longLength: number | undefined;
  const dates: string[] = [];

  for (let position = 12, count = 0; position + 8 <= file.size && count < MAX_CHUNKS; count++) {
    const chunk = file.read(position, 1024);
    const id = chunk.toString('latin1', 0, 4);
    let length = chunk.readUInt32LE(4);
    if (id === 'fmt ') format ??= chunk.subarray(0, 8 + length);
    if (id === 'ds64' && chunk.length >= 24) longLength = Number(chunk.readBigUInt64LE(16));
    if (id === 'bext') dates.push(`${chunk.toString('latin1', 328, 338)} ${chunk.toString('latin1', 338, 346)}`);
    if (id === 'LIST') dates.push(/ICRD.{4}([ -~]+)/s.exec(chunk.toString('latin1'))?.[1] ?? '');
    if (id === 'data' && !data) {
      if (UNKNOWN_LENGTHS.includes(length)) length = longLength || file.size - position - 8;
      data = { start: position + 8, end: position + 8 + length };
    }
    position += 8 + length + (length % 2);
  }
  if (!format || !data) throw cutOff();
  const seconds = (data.end - data.start) / bytesPerSecond(format);
  return { format, channels: format.readUInt16LE(10), dataStart: data.start, dataEnd: data.end, seconds, dates };
}

/** The same sound as the plainest WAV stream. */
export async function* wavStream(file: AudioFile): AsyncIterable<Uint8Array> {
  const { format, dataStart, dataEnd } = wavLayout(file);
  yield Buffer.concat([Buffer.from('RIFF\0\0\0\0WAVE'), format, Buffer.from('data\0\0\0\0')]);
  yield* file.stream(dataStart, dataEnd, 1 << 16);
}

/** The header's own figure for this is often wrong in ADPCM files. */
function bytesPerSecond(format: Buffer): number {
  const field = (at: number, bytes: number): number => (at + bytes <= format.length ? format.readUIntLE(at, bytes) : 0);
  const samplesPerBlock = ADPCM_CODECS.includes(field(8, 2)) ? field(26, 2) : 1;
  const rate = (field(12, 4) * field(20, 2)) / samplesPerBlock;
  if (rate > 0 && Number.isFinite(rate)) return rate;
  throw undecodable('its header is damaged');
}
