import { isUtf8 } from 'node:buffer';
import { filetypemime } from 'magic-bytes.js';
import { Failure } from '../base/failure.ts';
import { transcriptType } from '../transcript/read.ts';
import { KINDS, type Kind } from './artifact.ts';

const MEBIBYTE = 1024 * 1024;

export const MAX_BYTES = { transcript: 5 * MEBIBYTE, document: 10 * MEBIBYTE };

const MEDIA_TYPES = {
  transcript: ['text/vtt', 'text/plain', 'application/x-subrip'],
  document: ['text/markdown', 'text/plain', 'application/json', 'application/pdf'],
};

const ALIASES: Record<string, string> = {
  'audio/x-wav': 'audio/wav',
  'audio/wave': 'audio/wav',
  'audio/vnd.wave': 'audio/wav',
  'audio/mp3': 'audio/mpeg',
  'audio/x-m4a': 'audio/mp4',
  'audio/m4a': 'audio/mp4',
  'audio/x-flac': 'audio/flac',
  'application/ogg': 'audio/ogg',
};

/** For every media type that is not audio. */
export const FILE_EXTENSIONS: Record<string, string> = {
  'text/vtt': 'vtt',
  'application/x-subrip': 'srt',
  'text/plain': 'txt',
  'text/markdown': 'md',
  'application/json': 'json',
  'application/pdf': 'pdf',
};

/** Where the usual extension is not the end of the media type. */
const EXTENSIONS: Record<string, string> = {
  'audio/mpeg': 'mp3',
  'audio/mp4': 'm4a',
  'audio/x-ms-asf': 'wma',
  'video/quicktime': 'mov',
  'video/x-matroska': 'mkv',
};

/** Without parameters such as `charset`, and under its usual name. */
export function plainMediaType(mediaType: string): string {
  const plain = mediaType.replace(/;.*/s, '').trim().toLowerCase();
  return ALIASES[plain] ?? plain;
}

/** Video counts: it is kept for its sound, and is at least as private. */
export function isAudioType(mediaType: string): boolean {
  return /^(audio|video)\/[\w.+-]+$/.test(plainMediaType(mediaType));
}

export function audioExtension(mediaType: string): string {
  const plain = plainMediaType(mediaType);
  return EXTENSIONS[plain] ?? plain.replace(/^.*[/-]/, '');
}

export function isTextType(mediaType: string): boolean {
  return !isAudioType(mediaType) && mediaType !== 'application/pdf';
}

function isText(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

export function looksLikeAudio(bytes: Uint8Array): boolean {
  return !isText(bytes) && filetypemime(bytes.subarray(0, 4096)).some(isAudioType);
}

export function checkedKind(kind: string | undefined, mediaType: string): Kind {
  if (kind === undefined) {
    if (isAudioType(mediaType)) return 'audio';
    return MEDIA_TYPES.document.includes(mediaType) ? 'document' : 'transcript';
  }
  const known = KINDS.find((candidate) => candidate === kind);
  if (!known) throw new Failure('artifact_kind_invalid', `The kind must be one of ${KINDS.join(', ')}.`);
  return known;
}

export function checkMediaType(kind: Kind, mediaType: string): void {
  if (kind === 'audio' ? isAudioType(mediaType) : MEDIA_TYPES[kind].includes(mediaType)) return;
  const accepted = kind === 'audio' ? 'an audio type' : MEDIA_TYPES[kind].join(', ');
  throw new Failure('artifact_media_type_invalid', `The kind ${kind} takes ${accepted}.`);
}

export function checkSize(kind: Kind, size: number): void {
  if (kind === 'audio' || size <= MAX_BYTES[kind]) return;
  throw new Failure(
    'artifact_too_large',
    `A ${kind} can have at most ${MAX_BYTES[kind] / MEBIBYTE} MiB. Split it into parts.`,
  );
}

export function checkContent(mediaType: string, bytes: Buffer): void {
  if (!matches(mediaType, bytes)) {
    throw new Failure(
      'artifact_content_mismatch',
      `The content is not ${mediaType}. Send it with its real type; text as UTF-8.`,
    );
  }
}

function matches(mediaType: string, bytes: Buffer): boolean {
  if (isAudioType(mediaType)) return looksLikeAudio(bytes);
  if (mediaType === 'application/pdf') return filetypemime(bytes.subarray(0, 16)).includes(mediaType);
  if (!isText(bytes)) return false;
  const text = new TextDecoder().decode(bytes);
  if (mediaType === 'application/json') return isJson(text);
  return ['text/plain', 'text/markdown', transcriptType(text)].includes(mediaType);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function checkName(name: string): void {
  if (name.trim() && name.length <= 300 && !/[\p{Cc}/\\]/u.test(name)) return;
  throw new Failure('artifact_name_invalid', 'A name has 1 to 300 characters, with no slash and no control character.');
}

/** Turns users' text into something that `checkName` accepts. */
export function nameFrom(text: string): string {
  return text.replace(/[\p{Cc}/\\]/gu, '_');
}
