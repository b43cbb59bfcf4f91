import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Playback } from '../shared/playback.ts';
import type { Cue } from './find.ts';

const BARS = 2000;

/** The browser decodes a file whole, at up to 23 MB a minute. */
const MAX_DECODED_SECONDS = 15 * 60;

async function decode(source: string, signal: AbortSignal): Promise<Float32Array> {
  const bytes = await (await fetch(source, { signal })).arrayBuffer();
  return (await new OfflineAudioContext(1, 1, 3000).decodeAudioData(bytes)).getChannelData(0);
}

/** Where there is speech and how fast it comes, which is what a waveform is scanned for. */
function paceOf(cues: Cue[], length: number): Float32Array {
  const bars = new Float32Array(BARS);
  for (const { start = 0, end = start, text } of cues) {
    const lettersPerSecond = text.length / Math.max(1, end - start);
    bars.fill(Math.min(1, lettersPerSecond / 25), (start / length) * BARS, Math.ceil((end / length) * BARS));
  }
  return bars;
}

/** The sound itself for a short recording. A long one, or none, is drawn from its cues. */
export function usePeaks(source: string | undefined, cues: Cue[], { sound, length }: Playback): Float32Array {
  const isDecoded = source && sound === 'ready' && length <= MAX_DECODED_SECONDS;
  const { data: samples } = useQuery({
    queryKey: ['samples', source],
    queryFn: isDecoded ? ({ signal }) => decode(source, signal) : skipToken,
    staleTime: 'static',
    gcTime: 0,
  });
  return useMemo(() => samples ?? paceOf(cues, length), [samples, cues, length]);
}
