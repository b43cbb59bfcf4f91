import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Failure } from '../base/failure.ts';
import { parseCaptions, SUBRIP_TIMING } from './captions.ts';
import type { Transcript } from './cue.ts';
import { parsePlainText } from './plain-text.ts';

export type TranscriptType = 'text/vtt' | 'application/x-subrip' | 'text/plain';

/** How far into a file its signature or first timing may lie, behind blank lines or a title. */
const HEAD_CHARACTERS = 2000;

/** UTF-8, or UTF-16 with a byte order mark. Anything else is refused, since a guess could garble names and figures. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  // WebVTT allows NUL characters.
  if (text.includes('\0') && !text.startsWith('WEBVTT')) {
    throw new Failure(
      'transcript_not_text',
      'This file holds binary data, not text. Export the transcript as WebVTT, SRT or plain text in UTF-8.',
    );
  }
  if (text.includes('\uFFFD') && !isUtf8(bytes)) {
    throw new Failure(
      'transcript_not_text',
      'This file is not encoded in UTF-8, so some of its letters cannot be read. Save it again with the encoding UTF-8.',
    );
  }
  return text;
}

export function transcriptType(text: string): TranscriptType {
  const head = splitLines(text.trimStart().slice(0, HEAD_CHARACTERS));
  if (head.some((line) => /^WEBVTT(?:\s|$)/i.test(line.trim()))) return 'text/vtt';
  return head.some((line) => SUBRIP_TIMING.test(line)) ? 'application/x-subrip' : 'text/plain';
}

export function parseTranscript(text: string): Transcript {
  const type = transcriptType(text);
  const lines = splitLines(text.trimStart().replaceAll('\0', '\uFFFD'));
  return type === 'text/plain' ? { cues: parsePlainText(lines) } : parseCaptions(lines, type === 'text/vtt');
}

function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
