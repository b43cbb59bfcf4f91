import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { describeFailure } from '../../base/failure.ts';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';
import type { Gap, StopReason } from '../spool.ts';
import { CaptureWriter } from './capture-file.ts';
import { Hearing, type Level } from './hearing.ts';
import type { Microphone } from './microphone.ts';

/** Longer than this without sound is a gap. */
const GAP_SECONDS = 1.5;
/** After a longer one, nobody may be there any more, or other people: the microphone stays off until a person resumes. */
const GIVE_UP_SECONDS = 10;
const RETRY_MILLISECONDS = 200;
const FLUSH_SECONDS = 1;

/** One stretch with the microphone open, from start or resume to pause or stop. */
export interface Take {
  path: string;
  max_seconds: number;
  silence_seconds: number;
}

export interface Surroundings {
  open: () => Microphone;
  /** Wall-clock seconds, which go on while the workstation sleeps. */
  now: () => number;
  shouldStop: () => boolean;
  onStart: (device: string) => void;
  onLevel: (level: Level) => void;
  onGap: (gap: Gap) => void;
}

/** Blocks its thread while it waits for a frame. Throws only if the microphone cannot be opened at all. */
export async function recordTake(take: Take, surroundings: Surroundings): Promise<StopReason> {
  const { now, open } = surroundings;
  let microphone: Microphone | undefined = open();
  const writer = new CaptureWriter(take.path);
  const hearing = new Hearing();
  let heardAt = now();
  let flushedSeconds = writer.seconds;
  let trouble: StopReason = 'sleep';
  surroundings.onStart(microphone.name);

  const nextFrame = (): Int16Array | undefined => {
    try {
      return (microphone ??= open()).read();
    } catch {
      // A read that fails after sleep has taken far longer than one that merely times out.
      if (now() - heardAt <= GIVE_UP_SECONDS) trouble = 'microphone_lost';
      microphone = undefined;
      surroundings.onLevel({ level_db: -100, hears_nothing: true });
      return undefined;
    }
  };

  try {
    while (!surroundings.shouldStop()) {
      await (microphone ? nextTurn() : sleep(RETRY_MILLISECONDS));
      const frame = nextFrame();
      const missed = now() - heardAt;
      if (missed > GIVE_UP_SECONDS) return trouble;
      if (!frame) continue;
      if (missed > GAP_SECONDS || trouble !== 'sleep')
        surroundings.onGap({ at: writer.seconds, reason: trouble, seconds: missed });
      heardAt += missed;
      trouble = 'sleep';

      writer.append(frame.subarray(0, Math.max(0, Math.round((take.max_seconds - writer.seconds) * SAMPLE_RATE))));
      if (writer.seconds >= flushedSeconds + FLUSH_SECONDS) {
        writer.flush();
        flushedSeconds = writer.seconds;
      }
      surroundings.onLevel(hearing.hear(frame));
      if (writer.seconds > take.max_seconds - 1 / SAMPLE_RATE) return 'max_seconds';
      if (hearing.quietSeconds >= take.silence_seconds) return 'silence';
    }
    if (!microphone) surroundings.onGap({ at: writer.seconds, reason: 'microphone_lost', seconds: now() - heardAt });
    return 'requested';
  } catch (error) {
    return describeFailure(error).code === 'disk_full' ? 'disk_full' : 'crash';
  } finally {
    writer.close();
  }
}
