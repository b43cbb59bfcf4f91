import decode, { type AudioData } from '@audio/decode';
import { errorCode, messageOf } from '../../base/failure.ts';
import { AudioFile } from './audio-file.ts';
import { formatOf } from './formats.ts';
import { cutOff, empty, requireWithinLimits, undecodable } from './refusals.ts';

export type { AudioData };

/** The sound of a file in order, at its own rate and with its own channels, in bounded memory. */
export async function* decodeFile(path: string, statedSeconds = 0): AsyncGenerator<AudioData> {
  const file = new AudioFile(path);
  const format = formatOf(file);
  let seconds = 0;
  try {
    for await (const chunk of decode(format.stream?.(file) ?? file.stream(), format.name as 'wav')) {
      seconds += secondsOf(chunk);
      requireWithinLimits({ seconds });
      yield chunk;
    }
  } catch (error) {
    // Failures and the file system's errors have a code; the decoders' have none.
    throw errorCode(error) ? error : undecodable(messageOf(error));
  }
  if (format.statesDuration && seconds < statedSeconds - 0.5) throw cutOff();
  if (seconds === 0) throw statedSeconds > 0 ? undecodable('it is damaged, or its codec is unknown') : empty();
}

export function secondsOf({ channelData, sampleRate }: AudioData): number {
  return channelData[0]!.length / sampleRate;
}
