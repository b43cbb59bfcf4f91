import { setTimeout } from 'node:timers/promises';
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

/** Gives sound in tenths of a second, no sooner than it would be spoken at `speed` times real time. */
export async function* paced(sound: Float32Array, speed: number) {
  const started = performance.now();
  for (let offset = 0; offset < sound.length; offset += RATE / 10) {
    const wait = started + (1000 * offset) / RATE / speed - performance.now();
    if (wait > 0) await setTimeout(wait);
    yield sound.subarray(offset, offset + RATE / 10);
  }
}
