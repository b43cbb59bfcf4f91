import audioType from 'audio-type';
import type { AudioFile } from './audio-file.ts';
import { mp4Index, mp4Stream } from './mp4.ts';
import { notAudio } from './refusals.ts';
import { wavLayout, wavStream } from './wav.ts';

export interface Format {
  /** The decoder's name for it. */
  name: string;
  mimeType: string;
  /** The decoder takes a cut-off file without complaint, so this asks the lengths that the file states. */
  isWhole?: (file: AudioFile) => boolean;
  /** The header has the exact duration but no size, so a missing end shows only when the sound has been decoded. */
  statesDuration?: boolean;
  /** For a file that states no length. */
  probe?: (file: AudioFile) => Probe | undefined;
  stream?: (file: AudioFile) => AsyncIterable<Uint8Array>;
}

/** Bytes to decode after a file, and the sound that they give by themselves. After half a frame, they give another amount. */
export interface Probe {
  bytes: Uint8Array;
  seconds: number;
}

const ZEROS: Probe = { bytes: new Uint8Array(1 << 13), seconds: 0 };

/** Any byte can start an AMR frame. This one is a whole frame of 20 ms, with no data. */
const EMPTY_AMR_FRAMES: Probe = { bytes: new Uint8Array(100).fill(0x7c), seconds: 2 };

const MATROSKA: Partial<Format> = {
  isWhole: (file) => (matroskaStatedSize(file) ?? 0) <= file.size,
  probe: (file) => (matroskaStatedSize(file) ? undefined : ZEROS),
};

const FORMATS: Format[] = [
  {
    name: 'wav',
    mimeType: 'audio/wav',
    isWhole: (file) => wavLayout(file).dataEnd <= file.size + 1,
    stream: wavStream,
  },
  { name: 'm4a', mimeType: 'audio/mp4', isWhole: (file) => mp4Index(file).end <= file.size, stream: mp4Stream },
  {
    name: 'mp3',
    mimeType: 'audio/mpeg',
    isWhole: (file) => (mp3StatedSize(file) ?? 0) <= file.size,
    probe: (file) => (mp3StatedSize(file) ? undefined : ZEROS),
  },
  { name: 'oga', mimeType: 'audio/ogg', isWhole: oggIsWhole },
  { name: 'opus', mimeType: 'audio/ogg', isWhole: oggIsWhole },
  { name: 'webm', mimeType: 'audio/webm', ...MATROSKA },
  { name: 'mkv', mimeType: 'audio/x-matroska', ...MATROSKA },
  { name: 'aiff', mimeType: 'audio/aiff', isWhole: (file) => file.read(4, 4).readUInt32BE() <= file.size },
  { name: 'avi', mimeType: 'video/x-msvideo', isWhole: (file) => file.read(4, 4).readUInt32LE() <= file.size },
  { name: 'wma', mimeType: 'audio/x-ms-wma', isWhole: asfIsWhole },
  { name: 'flac', mimeType: 'audio/flac', statesDuration: true, stream: flacStream },
  { name: 'aac', mimeType: 'audio/aac', isWhole: adtsIsWhole },
  { name: 'amr', mimeType: 'audio/amr', probe: () => EMPTY_AMR_FRAMES },
  { name: 'caf', mimeType: 'audio/x-caf', isWhole: cafIsWhole },
  { name: 'ac3', mimeType: 'audio/ac3', probe: () => ZEROS },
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

function afterId3Tag(file: AudioFile): number {
  const tag = file.read(0, 10);
  return tag.toString('latin1', 0, 3) === 'ID3' ? 10 + tag.subarray(6).reduce((size, byte) => size * 128 + byte, 0) : 0;
}

function tailOf(file: AudioFile): Buffer {
  return file.read(Math.max(0, file.size - HEAD_BYTES), HEAD_BYTES);
}

/** An encoder that knew the size has put it in the first frame. */
export function mp3StatedSize(file: AudioFile): number | undefined {
  const frame = file.read(afterId3Tag(file), 64);
  const at = frame.toString('latin1').search(/(?:Xing|Info).{12}/s);
  const statesSize = at >= 0 && (frame.readUInt32BE(at + 4) & 3) === 3;
  return statesSize ? frame.readUInt32BE(at + 12) : undefined;
}

/** The last page is complete. Its end-of-stream mark proves nothing: voice messengers leave it out. */
function oggIsWhole(file: AudioFile): boolean {
  const tail = tailOf(file);
  const page = tail.subarray(Math.max(0, tail.lastIndexOf('OggS\0')));
  const segments = page[26] ?? 0;
  return page.subarray(27, 27 + segments).reduce((size, length) => size + length, 27 + segments) <= page.length;
}

/** The segment's size is a number of one to eight bytes; all ones means that it was written as a stream. */
function matroskaStatedSize(file: AudioFile): number | undefined {
  const head = file.read(0, 256);
  const at = head.indexOf('18538067', 0, 'hex') + 4;
  const width = Math.clz32(head[at] ?? 0) - 23;
  if (at < 4 || width > 8) return Infinity;
  const unknown = (1n << BigInt(7 * width)) - 1n;
  const size = BigInt(`0x${head.toString('hex', at, at + width)}`) & unknown;
  return size === unknown ? undefined : at + width + Number(size);
}

/** The last frame that starts like the first has the length that it states, and no further one has been begun. */
function adtsIsWhole(file: AudioFile): boolean {
  const [tail, header] = [tailOf(file), file.read(afterId3Tag(file), 4)];
  const at = tail.lastIndexOf(header);
  if (at < 0) return true;
  const end = at + 6 < tail.length ? at + ((tail.readUInt32BE(at + 2) >> 5) & 0x1fff) : Infinity;
  return end === tail.length || (end < tail.length && header.indexOf(tail.subarray(end)) !== 0);
}

/** Each chunk states its size. That of the sound is -1 if it was written as a stream. */
function cafIsWhole(file: AudioFile): boolean {
  for (let start = 8; start + 12 <= file.size;) {
    const header = file.read(start, 12);
    const size = Number(header.readBigInt64BE(4));
    start += 12 + size;
    if (size <= 0 || header.toString('latin1', 0, 4) === 'data') return start <= file.size;
  }
  return false;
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
