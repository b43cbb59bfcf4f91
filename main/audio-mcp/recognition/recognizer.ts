import { availableParallelism, totalmem } from 'node:os';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';
import { loadWhisper, type Whisper } from '../../models/whisper/whisper.ts';
import type { Cue } from '../../transcript/cue.ts';
import { cuesOf } from './cues.ts';
import { Packer } from './packer.ts';
import { FRAMES_A_SECOND, SpeechDetector } from './speech-detector.ts';
import { Transcriber } from './transcriber.ts';
import type { Window } from './windows.ts';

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

const MOST_THREADS = 16;
const MOST_ROWS = 8;
/** Live speech is gathered for at least this long: the model mishears scraps, and each window costs the same. */
const LIVE_SECONDS = 5;
/** On a slow machine, live windows grow until working on them takes no more than this share of the time. */
const LIVE_LOAD = 0.4;

export async function loadRecognizer(modelFolder: string, cores = availableParallelism()): Promise<Recognizer> {
  const threads = Math.min(cores, MOST_THREADS);
  const whisper = await loadWhisper(modelFolder, threads);
  const memory = Math.min(totalmem() / 16, threads * 2 ** 28);
  const rows = Math.max(1, Math.min(Math.floor(memory / whisper.bytesPerRow), MOST_ROWS));
  return { recognize: (audio, options = {}) => recognize(whisper, audio, { ...options, rows }) };
}

async function* recognize(
  whisper: Whisper,
  audio: AsyncIterable<Float32Array>,
  options: RecognitionOptions & { rows: number },
): AsyncGenerator<RecognitionStep> {
  const transcriber = new Transcriber(whisper, options);
  const packer = new Packer(await SpeechDetector.create());
  const windows: Window[] = [];
  let [doneFrames, sampleCount, workSeconds] = [0, 0, 0];

  async function* finish(doneSeconds: number): AsyncGenerator<RecognitionStep> {
    const [started, count] = [performance.now(), windows.length];
    const cues = cuesOf(await transcriber.transcribe(windows.splice(0)), doneFrames, packer.settled);
    if (count) workSeconds = (performance.now() - started) / 1000 / count;
    doneFrames = packer.settled;
    yield* steps(cues, doneSeconds);
  }

  for await (const chunk of audio) {
    options.signal?.throwIfAborted();
    sampleCount += chunk.length;
    for (const window of packer.push(chunk)) {
      if (windows.push(window) === options.rows) yield* finish(packer.settled / FRAMES_A_SECOND);
    }
    if (options.live) {
      windows.push(...packer.takeOverdue(Math.max(LIVE_SECONDS, workSeconds / LIVE_LOAD) * FRAMES_A_SECOND));
    }
    // Silence is progress too.
    const due = windows.length ? options.live : packer.settled - doneFrames >= LIVE_SECONDS * FRAMES_A_SECOND;
    if (due) yield* finish(packer.settled / FRAMES_A_SECOND);
  }
  windows.push(...packer.takeRest());
  yield* finish(sampleCount / SAMPLE_RATE);
}

/** One step for each run of cues in one language. */
function* steps(found: { cue: Cue; language: string }[], doneSeconds: number): Generator<RecognitionStep> {
  if (!found.length) yield { cues: [], doneSeconds };
  const cues: Cue[] = [];
  for (const [index, { cue, language }] of found.entries()) {
    const next = found[index + 1];
    cues.push(cue);
    if (next?.language !== language)
      yield { cues: cues.splice(0), language, doneSeconds: next?.cue.start ?? doneSeconds };
  }
}
