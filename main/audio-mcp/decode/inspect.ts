import { createReadStream } from 'node:fs';
import { AudioFile } from './audio-file.ts';
import { decodeFile, secondsOf } from './decode.ts';
import { type Format, formatOf, HEAD_BYTES, mp3StatedSize } from './formats.ts';
import { cutOff, empty, requireWithinLimits } from './refusals.ts';
import { wavLayout } from './wav.ts';

export interface AudioFacts {
  mime_type: string;
  seconds?: number;
  channels?: number;
  recorded_at?: string;
}

interface Header {
  seconds?: number;
  channels?: number;
  dates: unknown[];
}

/** Where only decoding shows a missing end, this much is decoded at once; a longer file is refused when it is transcribed. */
const PROOF_SECONDS = 600;
const ESTIMATE_BYTES = 2 << 20;
const DATE_TAG = /(?:^|[:.])(?:TDRC|©day|date|creation_?(?:time|date))$/i;

/** Refuses what can already be told from the start of a file that is still arriving. */
export function inspectStart(path: string): void {
  const file = new AudioFile(path);
  if (file.size < HEAD_BYTES) return;
  if (formatOf(file).name === 'wav' && file.read(0, HEAD_BYTES - 8).includes('data'))
    requireWithinLimits(wavLayout(file));
}

/** Reads the headers and decodes the start. Throws a Failure for a file that could not be transcribed. */
export async function inspect(path: string, now: Date): Promise<AudioFacts> {
  const file = new AudioFile(path);
  if (file.size === 0) throw empty();
  const format = formatOf(file);
  if (file.size < 32 || format.isWhole?.(file) === false) throw cutOff();
  const {
    seconds: stated,
    channels,
    dates,
  }: Header = format.name === 'wav' ? wavLayout(file) : await readHeader(file, format);
  requireWithinLimits({ seconds: stated });
  const seconds = await decodeStart(file, format, stated);
  const recorded = dates.map(parseMoment).find((moment) => isPlausible(moment, now));
  return { mime_type: format.mimeType, seconds, channels, recorded_at: recorded?.toISOString() };
}

/** Proves that the sound can be read. Returns its length: as stated, as counted, or estimated from the part decoded. */
async function decodeStart(file: AudioFile, format: Format, stated?: number): Promise<number> {
  let decoded = 0;
  for await (const chunk of decodeFile(file.path, stated)) {
    decoded += secondsOf(chunk);
    if (stated !== undefined && (!format.statesDuration || decoded > PROOF_SECONDS)) return stated;
    if (stated === undefined && chunk.bytesRead > ESTIMATE_BYTES) {
      const estimate = (decoded * file.size) / chunk.bytesRead;
      // A quiet start makes the estimate too long, so a file near the limit is left for decoding to refuse.
      requireWithinLimits({ seconds: estimate / 4 });
      return estimate;
    }
  }
  return decoded;
}

/** Damaged or unknown tags are no reason to refuse sound that decodes. */
async function readHeader(file: AudioFile, { name }: Format): Promise<Header> {
  const { parseStream } = await import('music-metadata');
  // Four times as fast as `parseFile` for Ogg, whose length is on its last page.
  const stream = createReadStream(file.path);
  const metadata = await parseStream(
    stream,
    { size: file.size },
    { duration: ['oga', 'opus'].includes(name), skipCovers: true },
  ).catch(() => undefined);
  stream.destroy();
  if (!metadata) return { dates: [] };
  const { duration, numberOfChannels, creationTime } = metadata.format;
  // For such an MP3 the library extrapolates from the first frames, which can be out by a factor of ten.
  const isGuess = name === 'mp3' && mp3StatedSize(file) === undefined;
  const tags = Object.values(metadata.native).flatMap((list) => list.filter(({ id }) => DATE_TAG.test(id)));
  return {
    seconds: duration && Number.isFinite(duration) && !isGuess ? duration : undefined,
    channels: numberOfChannels,
    dates: [...tags.map(({ value }) => value), creationTime],
  };
}

/** Only a date with a time of day counts. Without a zone, it is the workstation's. */
function parseMoment(value: unknown): Date {
  if (value instanceof Date) return value;
  const parts = /^(\d{4})\D(\d\d)\D(\d\d)[T ](\d\d)\D(\d\d)(?:[:.-](\d\d))?[.\d]*(Z|[+-]\d\d:?\d\d)?/.exec(
    String(value),
  );
  if (!parts) return new Date(Number.NaN);
  const [, year, month, day, hour, minute, second = '00', zone = ''] = parts;
  return new Date(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone}`);
}

/** A recorder whose clock was never set says 1904, 1970 or 2000. */
function isPlausible(moment: Date, now: Date): boolean {
  return moment.getUTCFullYear() > 2001 && moment.getTime() < now.getTime() + 86_400_000;
}
