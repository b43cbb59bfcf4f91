import { Failure } from '../../base/failure.ts';

export const MAX_SECONDS = 24 * 3600;
const MAX_BYTES = 32 * 2 ** 30;

export function empty(): Failure {
  return new Failure('audio_empty', 'The file holds no sound. Check that the recording was saved, and copy it again.');
}

export function notAudio(): Failure {
  return new Failure(
    'audio_unsupported',
    'The file is not audio or video in a format that can be read. Choose the recording itself, or export it as WAV, MP3 or M4A.',
  );
}

export function undecodable(cause: string): Failure {
  return new Failure(
    'audio_unsupported',
    `The sound in this file cannot be read (${cause}). Export it as WAV, MP3 or M4A, and try again.`,
  );
}

export function cutOff(): Failure {
  return new Failure(
    'audio_cut_off',
    'The file is cut off: its end is missing. Copy it again from the recorder. If the recorder itself stopped, save what is there as a new file with an audio editor.',
  );
}

export function requireWithinLimits({ seconds = 0, bytes = 0 }: { seconds?: number; bytes?: number }): void {
  if (seconds <= MAX_SECONDS && bytes <= MAX_BYTES) return;
  throw new Failure(
    'audio_too_large',
    `The recording is past the limit of ${MAX_SECONDS / 3600} hours and ${MAX_BYTES / 2 ** 30} GiB. Split it into shorter files.`,
  );
}
