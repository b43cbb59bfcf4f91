import type { Cue } from '../../transcript/cue.ts';

export interface RecognitionOptions {
  /** ISO 639-1 codes. Each stretch of speech is taken to be in one of these; with none, in any that the model knows. */
  languages?: string[];
  /** Names and codes that are said at this site, spelled as they should be written. */
  vocabulary?: string[];
  /** The audio arrives as it is spoken: keep up with it, at some cost in throughput. */
  live?: boolean;
  signal?: AbortSignal;
}

export interface RecognitionStep {
  /** New cues, in order, each with its start and end. */
  cues: Cue[];
  /** The language of these cues. */
  language?: string;
  /** Everything before this time is final: a caller can resume by feeding the audio from here. */
  doneSeconds: number;
}

export interface Recognizer {
  /** Takes 16 kHz mono in chunks of any size, and blocks its thread while it works. */
  recognize(audio: AsyncIterable<Float32Array>, options?: RecognitionOptions): AsyncIterable<RecognitionStep>;
}
