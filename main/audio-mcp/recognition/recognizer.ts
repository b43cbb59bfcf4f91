import { availableParallelism, totalmem } from 'node:os';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';
import { loadWhisper, type Whisper } from '../../models/whisper/whisper.ts';
import type { Cue } from '../../transcript/cue.ts';
import { cuesOf, type FoundCue } from './cues.ts';
import { Packer } from './packer.ts';
import { FRAMES_A_SECOND, SpeechDetector } from './speech-detector.ts';
import { Transcriber } from './transcriber.ts';
import type { Window } from './windows.ts';
import { wordsAfter, type Word } from './words.ts';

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
/** Live speech is looked at this often, and whenever the speaker stops. */
const LOOK_FRAMES = 4 * FRAMES_A_SECOND;
/** The speaker has stopped once this much silence is left out, which makes a pause of just over a second. */
const STOPPED_FRAMES = FRAMES_A_SECOND / 2;
/** The newest words may still change with what follows. */
const UNSETTLED_FRAMES = 2 * FRAMES_A_SECOND;
/** After a look comes a rest this many times as long, so a slow machine or a backlog gets fewer and longer windows. */
const REST = 1.5;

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
  let [done, sampleCount, lookedAt, restUntil] = [0, 0, 0, 0];
  let lastWord: Word | undefined;

  async function cuesIn(some: Window[], to: number): Promise<FoundCue[]> {
    return cuesOf(wordsAfter(await transcriber.transcribe(some, done), done, lastWord), done, to);
  }

  function settle(cues: FoundCue[]): Generator<RecognitionStep> {
    done = packer.settled;
    lastWord = cues.at(-1)?.lastWord ?? lastWord;
    return steps(cues, done / FRAMES_A_SECOND);
  }

  /** Recognises the waiting speech after what was said before it, and gives the cues that are finished. */
  async function* look(stopped: boolean): AsyncGenerator<RecognitionStep> {
    const started = performance.now();
    const cues = await cuesIn(packer.draft(), packer.heard);
    const horizon = packer.heard - (stopped ? 0 : UNSETTLED_FRAMES);
    const finished = cues.filter(({ cue }) => frameAt(cue.end) <= horizon);
    const unfinished = cues[finished.length]?.cue;
    // Sound that has no words yet is heard once more, in case the model held back a sentence that had just begun.
    const wordless = stopped ? horizon : Math.max(frameAt(finished.at(-1)?.cue.end ?? 0), horizon - LOOK_FRAMES);
    packer.release(unfinished ? frameAt(unfinished.start) : wordless);
    lookedAt = packer.heard;
    restUntil = performance.now() + REST * (performance.now() - started);
    yield* settle(finished);
  }

  for await (const chunk of audio) {
    options.signal?.throwIfAborted();
    sampleCount += chunk.length;
    for (const window of packer.push(chunk)) {
      if (windows.push(window) < (options.live ? 1 : options.rows)) continue;
      yield* settle(await cuesIn(windows.splice(0), packer.settled));
    }
    if (options.live && packer.pause !== undefined && performance.now() >= restUntil) {
      const stopped = packer.pause >= STOPPED_FRAMES;
      if (stopped || packer.heard >= Math.max(lookedAt, packer.settled) + LOOK_FRAMES) yield* look(stopped);
    }
    // Silence is progress too.
    if (!windows.length && packer.settled >= done + LOOK_FRAMES) yield* settle([]);
  }
  yield* steps(await cuesIn([...windows, ...packer.draft()], packer.heard), sampleCount / SAMPLE_RATE);
}

function frameAt(seconds: number): number {
  return Math.round(seconds * FRAMES_A_SECOND);
}

/** One step for each run of cues in one language. */
function* steps(found: FoundCue[], doneSeconds: number): Generator<RecognitionStep> {
  if (!found.length) yield { cues: [], doneSeconds };
  const cues: Cue[] = [];
  for (const [index, { cue, lastWord }] of found.entries()) {
    const { language } = lastWord;
    const next = found[index + 1];
    cues.push(cue);
    if (next?.lastWord.language !== language)
      yield { cues: cues.splice(0), language, doneSeconds: next?.cue.start ?? doneSeconds };
  }
}
