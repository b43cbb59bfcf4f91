import decode, { type AudioData } from '@audio/decode';
import { errorCode, messageOf } from '../../base/failure.ts';
import { AudioFile } from './audio-file.ts';
import { formatOf } from './formats.ts';
import { cutOff, empty, requireWithinLimits, undecodable } from './refusals.ts';

export type { AudioData };

/** The sound of a file in order, at its own rate and with its own channels, in bounded memory. */
export async function* decodeFile(path: string, statedSeconds = 0): AsyncGenerator<AudioData & { bytesRead: number }> {
  const file = new AudioFile(path);
  const format = formatOf(file);
  let seconds = 0;
  let bytesRead = 0;
  const probe = format.probe?.(file);
  let isProbing = false;
  let probedSeconds = 0;
  async function* bytes(): AsyncIterable<Uint8Array> {
    for await (const piece of format.stream?.(file) ?? file.stream()) {
      bytesRead += piece.length;
      yield piece;
    }
    if (!probe) return;
    // The decoder gives all that a piece holds before it asks for the next.
    isProbing = true;
    yield probe.bytes;
    isProbing = false;
  }
  try {
    for await (const chunk of decode(bytes(), format.name as 'wav')) {
      if (isProbing) {
        probedSeconds += secondsOf(chunk);
        continue;
      }
      seconds += secondsOf(chunk);
      requireWithinLimits({ seconds });
      yield { ...chunk, bytesRead };
    }
  } catch (error) {
    // Failures and the file system's errors have a code; the decoders' have none.
    throw errorCode(error) ? error : undecodable(messageOf(error));
  }
  if (format.statesDuration && seconds < statedSeconds - 0.1) throw cutOff();
  if (seconds === 0) throw statedSeconds > 0 ? undecodable('it is damaged, or its codec is unknown') : empty();
  if (probe && probedSeconds !== probe.seconds) throw cutOff();
}

export function secondsOf({ channelData, sampleRate }: AudioData): number {
  return channelData[0]!.length / sampleRate;
}
