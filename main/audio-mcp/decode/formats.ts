import audioType from 'audio-type';
import type { AudioFile } from './audio-file.ts';
import { mp4Index, mp4Stream } from './mp4.ts';
import { notAudio } from './refusals.ts';
import { wavLayout, wavStream } from './wav.ts';

export interface Format {
  /** The decoder's name for it. */
  name: string;
  mimeType: string;
  /** The decoder takes a cut-off file without complaint. Streams such as AMR state no length, so there it cannot be told. */
  isWhole?: (file: AudioFile) => boolean;
  /** The header has the exact duration but no size, so a missing end shows only when the sound has been decoded. */
  statesDuration?: boolean;
  stream?: (file: AudioFile) => AsyncIterable<Uint8Array>;
}

const FORMATS: Format[] = [
  {
    name: 'wav',
    mimeType: 'audio/wav',
    isWhole: (file) => wavLayout(file).dataEnd <= file.size + 1,
    stream: wavStream,
  },
  { name: 'm4a', mimeType: 'audio/mp4', isWhole: (file) => mp4Index(file).end <= file.size, stream: mp4Stream },
  { name: 'mp3', mimeType: 'audio/mpeg', isWhole: (file) => (mp3StatedSize(file) ?? 0) <= file.size },
  { name: 'oga', mimeType: 'audio/ogg', isWhole: oggIsWhole },
  { name: 'opus', mimeType: 'audio/ogg', isWhole: oggIsWhole },
  { name: 'webm', mimeType: 'audio/webm', isWhole: matroskaIsWhole },
  { name: 'mkv', mimeType: 'audio/x-matroska', isWhole: matroskaIsWhole },
  { name: 'aiff', mimeType: 'audio/aiff', isWhole: (file) => file.read(4, 4).readUInt32BE() <= file.size },
  { name: 'avi', mimeType: 'video/x-msvideo', isWhole: (file) => file.read(4, 4).readUInt32LE() <= file.size },
  { name: 'wma', mimeType: 'audio/x-ms-wma', isWhole: asfIsWhole },
  { name: 'flac', mimeType: 'audio/flac', statesDuration: true, stream: flacStream },
  { name: 'aac', mimeType: 'audio/aac' },
  { name: 'amr', mimeType: 'audio/amr' },
  { name: 'caf', mimeType: 'audio/x-caf' },
  { name: 'ac3', mimeType: 'audio/ac3' },
];

/** Enough of a file's start to tell its format. */
export const HEAD_BYTES = 1 << 16;

/** By content, never by name. */
export function formatOf(file: AudioFile): Format {
  const head = file.read(0, HEAD_BYTES);
  const signature = head.toString('latin1', 0, 8);
  // The byte order mark of a UTF-16 text looks like an MPEG frame.
  if (signature.startsWith('\xff\xfe')) throw notAudio();
  // The library knows no RF64, and loses an MP3 whose tag is followed by padding.
  const name = /^(?:RF64|BW64)/.test(signature) ? 'wav' : (audioType(head) ?? (signature.startsWith('ID3') && 'mp3'));
  const format = FORMATS.find((candidate) => candidate.name === name);
  if (!format) throw notAudio();
  // Some dictaphones wrap MP3 in a WAV header, which the MP3 decoder skips.
  return head.toString('latin1', 8, 22).match(/^WAVEfmt .{4}U\0/s)
    ? { name: 'mp3', mimeType: format.mimeType, isWhole: format.isWhole }
    : format;
}

/** An encoder that knew the size has put it in the first frame, behind the ID3 tag. */
export function mp3StatedSize(file: AudioFile): number | undefined {
  const tag = file.read(0, 10);
  const start =
    tag.toString('latin1', 0, 3) === 'ID3' ? 10 + tag.subarray(6).reduce((size, byte) => size * 128 + byte, 0) : 0;
  const frame = file.read(start, 64);
  const at = frame.toString('latin1').search(/(?:Xing|Info).{12}/s);
  const statesSize = at >= 0 && (frame.readUInt32BE(at + 4) & 3) === 3;
  return statesSize ? frame.readUInt32BE(at + 12) : undefined;
}

/** The last page is complete. Its end-of-stream mark proves nothing: voice messengers leave it out. */
function oggIsWhole(file: AudioFile): boolean {
  const tail = file.read(Math.max(0, file.size - HEAD_BYTES), HEAD_BYTES);
  const page = tail.subarray(Math.max(0, tail.lastIndexOf('OggS\0')));
  const segments = page[26] ?? 0;
  return page.subarray(27, 27 + segments).reduce((size, length) => size + length, 27 + segments) <= page.length;
}

/** The segment's size is a number of one to eight bytes; all ones means that it was written as a stream. */
function matroskaIsWhole(file: AudioFile): boolean {
  const head = file.read(0, 256);
  const at = head.indexOf('18538067', 0, 'hex') + 4;
  const width = Math.clz32(head[at] ?? 0) - 23;
  if (at < 4 || width > 8) return false;
  const unknown = (1n << BigInt(7 * width)) - 1n;
  const size = BigInt(`0x${head.toString('hex', at, at + width)}`) & unknown;
  return size === unknown || at + width + Number(size) <= file.size;
}

/** The data object follows the header object, and each states its size. An index behind them may be missing. */
function asfIsWhole(file: AudioFile): boolean {
  const endOfObject = (start: number): number => start + Number(file.read(start + 16, 8).readBigUInt64LE());
  return endOfObject(0) + 24 <= file.size && endOfObject(endOfObject(0)) <= file.size;
}

/** The decoder drops a frame whose header is split between two pieces, so a piece ends before its last sync code. */
async function* flacStream(file: AudioFile): AsyncIterable<Uint8Array> {
  let held: Buffer = Buffer.alloc(0);
  for await (const piece of file.stream()) {
    const bytes = Buffer.concat([held, piece]);
    const sync = Math.max(bytes.lastIndexOf('fff8', -2, 'hex'), bytes.lastIndexOf('fff9', -2, 'hex'));
    const end = sync > 0 ? sync : bytes.length - 1;
    yield bytes.subarray(0, end);
    held = bytes.subarray(end);
  }
  yield held;
}
