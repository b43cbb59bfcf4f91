import { SAMPLE_RATE } from '../../models/whisper/config.ts';

/** Below this, a microphone is muted or dead: a quiet room is louder. In dB below full scale. */
export const NOTHING_DB = -70;
const DEAF_SECONDS = 3;
/** Speech rises this far above the last seconds' quietest frame; the steady hum of a hall does not. */
const RISE_DB = 6;
const FLOOR_FRAMES = 32;

export interface Level {
  /** dB below full scale, from -100 to 0. */
  level_db: number;
  hears_nothing: boolean;
}

export function levelOf(frame: Int16Array): number {
  const power = frame.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / frame.length;
  return Math.round(10 * Math.log10(power + 1e-10));
}

/** Follows the level of a microphone, frame by frame. */
export class Hearing {
  /** Since anything stood out from the background. */
  quietSeconds = 0;
  #deafSeconds = 0;
  #recent: number[] = [];

  hear(frame: Int16Array): Level {
    const level = levelOf(frame);
    const seconds = frame.length / SAMPLE_RATE;
    this.#recent = [...this.#recent.slice(1 - FLOOR_FRAMES), level];
    const isAudible = level > NOTHING_DB;
    this.#deafSeconds = isAudible ? 0 : this.#deafSeconds + seconds;
    this.quietSeconds = isAudible && level >= Math.min(...this.#recent) + RISE_DB ? 0 : this.quietSeconds + seconds;
    return { level_db: level, hears_nothing: this.#deafSeconds >= DEAF_SECONDS };
  }
}
