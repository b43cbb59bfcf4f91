import { WINDOW_SECONDS } from '../../models/whisper/config.ts';
import { FRAME_SAMPLES, FRAMES_A_SECOND, type Frame } from './speech-detector.ts';

/** Frames that the model hears in one go. The silences between them are left out. */
export type Window = Frame[];

export const WINDOW_FRAMES = WINDOW_SECONDS * FRAMES_A_SECOND;

/** The usual level of the speech that Whisper learned from. */
const LEVEL = 0.05;
/** A pause is judged over this many frames on each side, which is longer than the hush inside a word. */
const PAUSE_REACH = 8;

/** The best place from `earliest` to `latest` to cut: the last one where silence was left out, or else the quietest. */
export function findPause(frames: Frame[], earliest: number, latest: number): number {
  let best = { position: latest, level: Infinity };
  for (let position = latest; position >= earliest; position--) {
    const next = frames[position];
    if (next && next.index > frames[position - 1]!.index + 1) return position;
    const level = meanLevel(frames.slice(Math.max(0, position - PAUSE_REACH), position + PAUSE_REACH));
    if (level < best.level) best = { position, level };
  }
  return best.position;
}

/** Cuts a window at its pauses into stretches of 2 to 6 s, as [start, end] positions. */
export function phraseBounds(window: Window): [number, number][] {
  const [shortest, longest] = [2 * FRAMES_A_SECOND, 6 * FRAMES_A_SECOND];
  const found: [number, number][] = [];
  for (let start = 0; start < window.length; start = found.at(-1)![1]) {
    const latest = Math.min(start + longest, window.length - shortest);
    found.push([start, window.length - start > longest ? findPause(window, start + shortest, latest) : window.length]);
  }
  return found;
}

/** Cuts a window at a pause near its middle. One too short for two phrases gives nothing. */
export function halves(window: Window): Window[] {
  const bounds = phraseBounds(window);
  const [middle] = bounds[bounds.length >> 1]!;
  return middle ? [window.slice(0, middle), window.slice(middle)] : [];
}

/** The window's sound, at the level that the model expects. */
export function soundOf(window: Window): Float32Array {
  const samples = new Float32Array(window.length * FRAME_SAMPLES);
  window.forEach((frame, position) => samples.set(frame.samples, position * FRAME_SAMPLES));
  const gain = LEVEL / (meanLevel(window) || LEVEL);
  for (let index = 0; index < samples.length; index++) samples[index]! *= gain;
  return samples;
}

function meanLevel(frames: Frame[]): number {
  return Math.sqrt(frames.reduce((sum, frame) => sum + frame.level ** 2, 0) / frames.length);
}
