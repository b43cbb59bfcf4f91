import { FRAMES_A_SECOND, type Frame, type SpeechDetector } from './speech-detector.ts';
import { findPause, WINDOW_FRAMES, type Window } from './windows.ts';

/** A window ends at the best pause among its last so many frames. */
const SEARCH_FRAMES = 5 * FRAMES_A_SECOND;

/** Packs the speech in a stream of sound into windows. */
export class Packer {
  readonly #detector: SpeechDetector;
  readonly #pending: Frame[] = [];

  constructor(detector: SpeechDetector) {
    this.#detector = detector;
  }

  /** No later window reaches back before this frame. */
  get settled(): number {
    return this.#pending[0]?.index ?? this.#detector.settled;
  }

  /** Gives the windows that these samples fill. */
  *push(samples: Float32Array): Generator<Window> {
    for (const frame of this.#detector.push(samples)) {
      if (this.#pending.push(frame) > WINDOW_FRAMES) yield this.#cutBefore(WINDOW_FRAMES);
    }
  }

  /** Gives a window that is not full, if speech has waited for `frames` and the speaker pauses, or goes on for long. */
  takeOverdue(frames: number): Window[] {
    if (this.#detector.settled - this.settled < frames) return [];
    if (this.#detector.pausing) return this.takeRest();
    // The newest frames may be the start of a word, which looks like a pause until more is heard.
    const latest = this.#pending.length - FRAMES_A_SECOND / 5;
    return latest >= frames + SEARCH_FRAMES ? [this.#cutBefore(latest)] : [];
  }

  takeRest(): Window[] {
    return this.#pending.length ? [this.#pending.splice(0)] : [];
  }

  #cutBefore(latest: number): Window {
    return this.#pending.splice(0, findPause(this.#pending, latest - SEARCH_FRAMES, latest));
  }
}
