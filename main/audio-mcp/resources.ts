import type { ReadResourceResult } from '@modelcontextprotocol/sdk/types.js';
import type { ContentBlock } from '../base/mcp-result.ts';
import { AudioFile } from './decode/audio-file.ts';
import { notFound, type Recording, requireStopped, type Spool } from './spool.ts';

/** Messages over stdio get slow well before they reach its limit. */
const PART_BYTES = 2 << 20;

export function audioUri(ref: string, part: string): string {
  return `shiftscribe-audio://${ref}/${part}`;
}

/** The original bytes, or a link to them. */
export function audioBlock(spool: Spool, { audio_ref, name, mime_type: mimeType }: Recording): ContentBlock {
  const file = new AudioFile(spool.audioPath(audio_ref));
  if (file.size <= PART_BYTES) return { type: 'audio', mimeType, data: file.read(0, file.size).toString('base64') };
  return {
    type: 'resource_link',
    uri: audioUri(audio_ref, 'audio'),
    name: name ?? audio_ref,
    mimeType,
    size: file.size,
  };
}

export function readAudioPart(spool: Spool, uri: string): ReadResourceResult {
  const [, ref, offset = '0'] = /^shiftscribe-audio:\/\/([^/]+)\/audio(?:\?offset=(\d{1,15}))?$/.exec(uri) ?? [];
  if (!ref) throw notFound();
  const { mime_type: mimeType } = requireStopped(spool.get(ref));
  const file = new AudioFile(spool.audioPath(ref));
  const end = Number(offset) + PART_BYTES;
  const contents = [{ uri, mimeType, blob: file.read(Number(offset), PART_BYTES).toString('base64') }];
  return end < file.size ? { contents, _meta: { next: audioUri(ref, `audio?offset=${end}`) } } : { contents };
}
