import { FRAMES_A_SECOND, type Frame, type SpeechDetector } from './speech-detector.ts';
import { findPause, WINDOW_FRAMES, type Window } from './windows.ts';

/** A window ends at the best pause among its last so many frames. */
const SEARCH_FRAMES = 5 * FRAMES_A_SECOND;

/** So much of the speech before a draft is heard again with it. */
const CONTEXT_FRAMES = 12 * FRAMES_A_SECOND;

/** Packs the speech in a stream of sound into windows. */
export class Packer {
  readonly #detector: SpeechDetector;
  readonly #pending: Frame[] = [];
  #context: Frame[] = [];

  constructor(detector: SpeechDetector) {
    this.#detector = detector;
  }

  /** How far the speech is known, in frames of the recording. */
  get heard(): number {
    return this.#detector.settled;
  }

  /** Everything before this frame has been given out, or is silence. */
  get settled(): number {
    return this.#pending[0]?.index ?? this.heard;
  }

  /** The frames of silence since the speech that is still waiting, if any is. */
  get pause(): number | undefined {
    return this.#pending.length ? this.heard - this.#pending.at(-1)!.index - 1 : undefined;
  }

  /** Gives the windows that these samples fill. */
  *push(samples: Float32Array): Generator<Window> {
    for (const frame of this.#detector.push(samples)) {
      if (this.#pending.push(frame) <= WINDOW_FRAMES) continue;
      this.#context = [];
      yield this.#pending.splice(0, findPause(this.#pending, WINDOW_FRAMES - SEARCH_FRAMES, WINDOW_FRAMES));
    }
  }

  /** The speech that is waiting, if any, after some that was released. It goes on waiting. */
  draft(): Window[] {
    return this.#pending.length ? [[...this.#context, ...this.#pending].slice(-WINDOW_FRAMES)] : [];
  }

  /** The speech before this frame has been dealt with. */
  release(frame: number): void {
    while (this.#pending[0] && this.#pending[0].index < frame) this.#context.push(this.#pending.shift()!);
    const surplus = this.#context.length - CONTEXT_FRAMES;
    if (surplus > 0) this.#context.splice(0, findPause(this.#context, surplus, surplus + SEARCH_FRAMES / 2));
  }
}
