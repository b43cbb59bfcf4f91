import createFvad, { type Fvad } from '@echogarden/fvad-wasm';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';

export const FRAMES_A_SECOND = 50;
export const FRAME_SAMPLES = SAMPLE_RATE / FRAMES_A_SECOND;

/** 20 ms of the recording. */
export interface Frame {
  /** Its position in the recording. */
  index: number;
  samples: Float32Array;
  /** Root mean square. */
  level: number;
  voiced: boolean;
}

const STRICTEST_MODE = 3;
/** libfvad judges by level, so quiet sound is raised until its recent peaks reach this one. */
const PEAK_LEVEL = 0.07;
/** The remembered peak halves in 10 s: the noise in a pause is not raised, and a quiet voice after a bang soon is. */
const PEAK_DECAY = 0.5 ** (1 / (10 * FRAMES_A_SECOND));
/** A few steps of 16-bit audio: anything fainter is not raised further. */
const FAINTEST_PEAK = 1e-4;
/** Speech is where most of this many frames in a row are voiced. */
const SMOOTHING = 10;
const PADDING = 18;

/** Lets through the frames that may hold speech, with a margin on both sides. It errs towards letting noise through. */
export class SpeechDetector {
  readonly #fvad: Fvad;
  readonly #detector: number;
  readonly #buffer: number;
  readonly #recentlyVoiced: boolean[] = [];
  /** Frames that are let through if speech follows soon. */
  #held: Frame[] = [];
  #partial = new Float32Array(FRAME_SAMPLES);
  #filled = 0;
  #count = 0;
  #peak = 0;
  #lastSpeech = -Infinity;

  static async create(): Promise<SpeechDetector> {
    return new SpeechDetector(await createFvad());
  }

  private constructor(fvad: Fvad) {
    this.#fvad = fvad;
    this.#detector = fvad._fvad_new();
    this.#buffer = fvad._malloc(2 * FRAME_SAMPLES);
    fvad._fvad_set_mode(this.#detector, STRICTEST_MODE);
    fvad._fvad_set_sample_rate(this.#detector, SAMPLE_RATE);
  }

  /** No frame before this one is still to be let through. */
  get settled(): number {
    return this.#count - this.#held.length;
  }

  *push(samples: Float32Array): Generator<Frame> {
    for (let offset = 0; offset < samples.length;) {
      const piece = samples.subarray(offset, offset + FRAME_SAMPLES - this.#filled);
      this.#partial.set(piece, this.#filled);
      this.#filled += piece.length;
      offset += piece.length;
      if (this.#filled < FRAME_SAMPLES) return;

      const frame = this.#judge(this.#partial);
      this.#partial = new Float32Array(FRAME_SAMPLES);
      this.#filled = 0;
      this.#held.push(frame);
      if (this.#recentlyVoiced.push(frame.voiced) > SMOOTHING) this.#recentlyVoiced.shift();
      if (this.#recentlyVoiced.filter(Boolean).length > SMOOTHING / 2) this.#lastSpeech = frame.index;
      // Smoothing notices both the start and the end of speech late, by half its length.
      if (frame.index - this.#lastSpeech <= PADDING - SMOOTHING / 2) yield* this.#held.splice(0);
      else if (this.#held.length > PADDING + SMOOTHING / 2) this.#held.shift();
    }
  }

  #judge(samples: Float32Array): Frame {
    let [sum, squares] = [0, 0];
    for (let index = 0; index < FRAME_SAMPLES; index++) {
      sum += samples[index]!;
      squares += samples[index]! ** 2;
    }
    const offset = sum / FRAME_SAMPLES;
    const level = Math.sqrt(Math.max(0, squares / FRAME_SAMPLES - offset ** 2));
    this.#peak = Math.max(level, this.#peak * PEAK_DECAY, FAINTEST_PEAK);
    const gain = 32_767 * Math.max(1, PEAK_LEVEL / this.#peak);
    const { HEAP16 } = this.#fvad;
    for (let index = 0; index < FRAME_SAMPLES; index++) {
      HEAP16[this.#buffer / 2 + index] = Math.max(-32_767, Math.min(32_767, (samples[index]! - offset) * gain));
    }
    const voiced = this.#fvad._fvad_process(this.#detector, this.#buffer, FRAME_SAMPLES) === 1;
    return { index: this.#count++, samples, level, voiced };
  }
}
