import type { Cue } from '../../transcript/cue.ts';
import { readCapture } from '../capture/capture-file.ts';
import { type ChannelPlan, planChannels, trackCount } from '../decode/channels.ts';
import { type AudioData, decodeFile } from '../decode/decode.ts';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';
import { readTrack } from '../decode/track.ts';
import type { Recognizer } from '../recognition/recognizer.ts';
import type { RecognitionSettings, Recording } from '../spool.ts';
import type { Position, Step } from './checkpoint.ts';

export interface Task {
  path: string;
  recording: Pick<Recording, 'source' | 'seconds' | 'channels'>;
  settings: RecognitionSettings;
  from: Position;
  /** The file is still being written. */
  live: boolean;
}

/** Recognises what is left of a recording, track by track. `isGrowing` says whether a live file may get longer. */
export async function* transcribe(
  recognizer: Recognizer,
  task: Task,
  isGrowing: () => boolean,
  signal: AbortSignal,
): AsyncIterable<Step> {
  const { path, recording, settings, live } = task;
  async function* decoded(): AsyncIterable<AudioData> {
    for await (const chunk of decodeFile(path, recording.seconds)) {
      signal.throwIfAborted();
      yield chunk;
    }
  }
  const plan: ChannelPlan = recording.channels === 1 ? { kind: 'mix' } : await planChannels(decoded());
  const tracks = trackCount(plan);
  let position = task.from;
  const stepTo = (to: Position, found: Pick<Step, 'cues' | 'language' | 'atEnd'>): Step => {
    const from = position;
    position = to;
    return { from, to, tracks, ...found };
  };

  for (let { track } = position; track < tracks; track++) {
    const offset = position.seconds;
    const speaker = tracks > 1 ? `Speaker ${track + 1}` : undefined;
    const placed = (cue: Cue): Cue => ({ ...cue, speaker, start: cue.start! + offset, end: cue.end! + offset });
    let samples = 0;
    async function* audio(): AsyncIterable<Float32Array> {
      const chunks =
        recording.source === 'microphone'
          ? readCapture(path, offset, isGrowing, signal)
          : readTrack(decoded(), plan, track, offset);
      for await (const chunk of chunks) {
        samples += chunk.length;
        yield chunk;
      }
    }

    const { languages, vocabulary } = settings;
    for await (const { cues, language, doneSeconds } of recognizer.recognize(audio(), {
      languages,
      vocabulary,
      live,
      signal,
    })) {
      yield stepTo({ track, seconds: offset + doneSeconds }, { cues: cues.map(placed), language });
    }
    signal.throwIfAborted();
    const atEnd = track === tracks - 1;
    yield stepTo(atEnd ? { track, seconds: offset + samples / SAMPLE_RATE } : { track: track + 1, seconds: 0 }, {
      cues: [],
      atEnd,
    });
  }
}
