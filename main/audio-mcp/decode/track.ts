import { type ChannelPlan, takeTrack } from './channels.ts';
import type { AudioData } from './decode.ts';
import { type MonoChunk, resample } from './resample.ts';

/** One track as recognition takes it, from a given time on. */
export function readTrack(
  chunks: AsyncIterable<AudioData>,
  plan: ChannelPlan,
  track: number,
  fromSeconds: number,
): AsyncIterable<Float32Array> {
  async function* rest(): AsyncIterable<MonoChunk> {
    let toSkip = fromSeconds;
    for await (const chunk of chunks) {
      const { sampleRate } = chunk;
      const length = chunk.channelData[0]!.length;
      const skipped = Math.max(0, Math.min(length, Math.round(toSkip * sampleRate)));
      toSkip -= skipped / sampleRate;
      if (skipped < length) yield { samples: takeTrack(chunk, plan, track).subarray(skipped), sampleRate };
    }
  }
  return resample(rest());
}
