import type { AudioData } from './decode.ts';

/** How a file's channels become the tracks that are recognised, one after the other. */
export type ChannelPlan =
  | { kind: 'mix' }
  /** The channels are wired in opposite phase, and would cancel in a mix. */
  | { kind: 'first' }
  /** A speaker on each. Where another channel is `bleedDb` louder, all that this one holds is that speaker. */
  | { kind: 'voices'; count: number; bleedDb: number };

const FRAME_SECONDS = 0.05;
/** A channel this much louder than all others has the floor. Two microphones side by side differ by less. */
const LEAD_DB = 12;
/** Frames more than this below the loudest are pauses. */
const ACTIVE_DB = 35;
/** Mean square of digital silence, near enough: -100 dB. */
const FLOOR = 1e-10;
/** Ordinary stereo shows itself within half a minute; a second speaker may take some minutes to say a word. */
const FIRST_LOOK_FRAMES = 600;
const LAST_LOOK_FRAMES = 12_000;

export function trackCount(plan: ChannelPlan): number {
  return plan.kind === 'voices' ? plan.count : 1;
}

export async function planChannels(chunks: AsyncIterable<AudioData>): Promise<ChannelPlan> {
  const frames: number[][] = [];
  let agreement = 0;
  let energy = FLOOR;
  let nextLook = FIRST_LOOK_FRAMES;
  for await (const chunk of chunks) {
    for (const frame of framesOf(chunk)) {
      frames.push(frame.map(decibels));
      agreement += dot(frame[0]!, frame[1] ?? frame[0]!);
      energy += dot(frame[0]!, frame[0]!);
    }
    if (frames.length < nextLook) continue;
    const { leads, active } = findLeads(frames);
    if (frames.length >= LAST_LOOK_FRAMES || voicesPlan(frames) || (active > 200 && leads.length < active * 0.1)) break;
    nextLook *= 2;
  }
  return voicesPlan(frames) ?? { kind: agreement < -0.5 * energy ? 'first' : 'mix' };
}

/** One track of a chunk. The decoders give identical channels as one, so a chunk may have fewer than the file. */
export function takeTrack(chunk: AudioData, plan: ChannelPlan, track: number): Float32Array {
  const channels = chunk.channelData;
  if (plan.kind === 'first' || channels.length === 1)
    return track === 0 ? channels[0]! : new Float32Array(channels[0]!.length);
  const samples = new Float32Array(channels[0]!.length);
  if (plan.kind === 'mix') {
    for (const channel of channels) {
      for (let index = 0; index < samples.length; index++) samples[index]! += channel[index]! / channels.length;
    }
    return samples;
  }
  let position = 0;
  for (const frame of framesOf(chunk)) {
    const levels = frame.map(decibels);
    if (Math.max(...levels) - (levels[track] ?? -Infinity) < plan.bleedDb) samples.set(frame[track]!, position);
    position += frame[0]!.length;
  }
  return samples;
}

function voicesPlan(frames: number[][]): ChannelPlan | undefined {
  const { leads, active } = findLeads(frames);
  const count = frames.reduce((most, levels) => Math.max(most, levels.length), 0);
  const framesLed = Array.from(
    { length: count },
    (_, channel) => leads.filter((lead) => lead.channel === channel).length,
  );
  const speakers = framesLed.filter((led) => led * FRAME_SECONDS >= 1).length;
  if (speakers < 2 || leads.length < active * 0.35) return undefined;
  // The separation is what a speaker leads by when speaking alone; the quieter microphone sets it.
  const separations = framesLed.map((_, channel) => {
    const margins = leads.flatMap((lead) => (lead.channel === channel ? lead.margin : [])).sort((a, b) => a - b);
    return margins[Math.floor(margins.length * 0.9)] ?? Infinity;
  });
  return { kind: 'voices', count, bleedDb: Math.max(6, Math.min(...separations) - LEAD_DB) };
}

function findLeads(frames: number[][]): { leads: { channel: number; margin: number }[]; active: number } {
  const loudest = frames.reduce((most, levels) => Math.max(most, ...levels), -60);
  const active = frames.filter((levels) => Math.max(...levels) > loudest - ACTIVE_DB);
  const leads = active.flatMap((levels) => {
    const [first = 0, second = first] = levels.toSorted((a, b) => b - a);
    return first - second >= LEAD_DB ? { channel: levels.indexOf(first), margin: first - second } : [];
  });
  return { leads, active: active.length };
}

function* framesOf({ channelData, sampleRate }: AudioData): Iterable<Float32Array[]> {
  const length = Math.ceil(sampleRate * FRAME_SECONDS);
  for (let start = 0; start < channelData[0]!.length; start += length) {
    yield channelData.map((channel) => channel.subarray(start, start + length));
  }
}

function decibels(samples: Float32Array): number {
  return 10 * Math.log10(dot(samples, samples) / samples.length + FLOOR);
}

function dot(left: Float32Array, right: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}
