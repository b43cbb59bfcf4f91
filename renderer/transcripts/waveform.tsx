import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import WaveSurfer from 'wavesurfer.js';
import type { FindingView } from '../../main/api/views.ts';
import type { Playback } from '../shared/playback.ts';
import type { Cue } from './find.ts';
import { usePeaks } from './peaks.ts';
import classes from './transcript.module.css';

export interface WaveformProps {
  playback: Playback;
  source?: string;
  cues: Cue[];
  findings: FindingView[];
  goTo: (index: number) => void;
}

const LOOK = {
  height: 44,
  barWidth: 2,
  barGap: 2,
  barRadius: 2,
  barMinHeight: 1,
  normalize: true,
  waveColor: '#9a9fac',
  progressColor: '#6366f1',
  cursorColor: '#6366f1',
  cursorWidth: 2,
};

/** wavesurfer only draws here: it cannot play without a file, and would load a long one whole. */
export function Waveform({ playback, source, cues, findings, goTo }: WaveformProps): ReactNode {
  const { time, length, seek } = playback;
  const peaks = usePeaks(source, cues, playback);
  const container = useRef<HTMLDivElement>(null);
  const drawn = useRef<WaveSurfer>(null);

  useEffect(() => {
    const wave = WaveSurfer.create({ ...LOOK, container: container.current!, peaks: [peaks], duration: length });
    wave.on('click', (share) => seek(share * length));
    drawn.current = wave;
    return () => wave.destroy();
  }, [peaks, length, seek]);
  useEffect(() => drawn.current?.getRenderer().renderProgress(time / length), [time, length, peaks]);

  const marks = useMemo(
    () =>
      findings
        .filter((finding) => finding.class !== 'info')
        .map(({ id, title, topic, cues: [first = 1, ...rest] }) => {
          const { start = 0 } = cues[first - 1] ?? {};
          const { end = start } = cues[(rest.at(-1) ?? first) - 1] ?? {};
          const style = { left: `${(100 * start) / length}%`, width: `${(100 * (end - start)) / length}%` };
          // The list of findings does the same for the keyboard.
          return (
            <button
              key={id}
              tabIndex={-1}
              className={classes.mark}
              data-topic={topic}
              style={style}
              title={title}
              onClick={() => goTo(first - 1)}
            />
          );
        }),
    [findings, cues, length, goTo],
  );

  return (
    <div className={classes.waveform}>
      <div ref={container} data-testid="waveform" />
      {marks}
    </div>
  );
}
