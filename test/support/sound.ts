import { decodeFile } from '../../main/audio-mcp/decode/decode.ts';
import { readTrack } from '../../main/audio-mcp/decode/track.ts';

export const RATE = 16_000;

/** A file as the recognizer takes it. */
export const streamSound = (path: string) => readTrack(decodeFile(path), { kind: 'mix' }, 0, 0);

export const readSound = async (path: string) => joined(...(await Array.fromAsync(streamSound(path))));

export const silence = (seconds: number) => new Float32Array(seconds * RATE);

export function joined(...parts: Float32Array[]) {
  return new Float32Array(
    new Uint8Array(Buffer.concat(parts.map((part) => new Uint8Array(part.slice().buffer)))).buffer,
  );
}
