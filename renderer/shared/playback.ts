import { useEffect, useMemo, useRef, useState } from 'react';

export interface Playback {
  /** Seconds. */
  time: number;
  length: number;
  playing: boolean;
  speed: number;
  /** `none` and `unplayable` mean that only the clock runs. */
  sound: 'none' | 'loading' | 'ready' | 'unplayable';
  play: (until?: number) => void;
  pause: () => void;
  seek: (time: number) => void;
  setSpeed: (speed: number) => void;
}

const TICK_MILLISECONDS = 100;

/** The browser streams the file, so its length does not matter. */
function useAudio(source: string | undefined): { audio?: HTMLAudioElement; sound: Playback['sound'] } {
  const [loaded, setLoaded] = useState<{ source: string; audio?: HTMLAudioElement }>();
  useEffect(() => {
    if (!source) return;
    const audio = Object.assign(new Audio(), { preload: 'metadata', src: source });
    audio.onloadedmetadata = () => setLoaded({ source, audio });
    audio.onerror = () => setLoaded({ source });
    return () => {
      audio.onloadedmetadata = audio.onerror = null;
      audio.removeAttribute('src');
      audio.load();
    };
  }, [source]);
  if (!source) return { sound: 'none' };
  if (loaded?.source !== source) return { sound: 'loading' };
  return { audio: loaded.audio, sound: loaded.audio ? 'ready' : 'unplayable' };
}

/** Plays a recording or, without one, runs a clock through `timedLength` seconds. */
export function usePlayback(source: string | undefined, timedLength: number): Playback {
  const { audio, sound } = useAudio(source);
  const length = audio && Number.isFinite(audio.duration) ? audio.duration : timedLength;
  const [time, setTime] = useState(0);
  const [speed, setSpeed] = useState(1);
  // Each seek while playing makes a new one, which starts the effect below afresh.
  const [playing, setPlaying] = useState<{ until: number }>();
  const position = useRef(0);

  useEffect(() => {
    if (!playing) return;
    const [from, started] = [position.current, performance.now()];
    // A pause that overtakes the start rejects it.
    if (audio)
      Object.assign(audio, { currentTime: from, playbackRate: speed })
        .play()
        .catch(() => {});
    const timer = setInterval(() => {
      position.current = Math.min(length, audio?.currentTime ?? from + ((performance.now() - started) / 1000) * speed);
      setTime(position.current);
      if (audio?.ended || position.current >= Math.min(playing.until, length)) setPlaying(undefined);
    }, TICK_MILLISECONDS);
    return () => {
      clearInterval(timer);
      audio?.pause();
    };
  }, [playing, audio, speed, length]);

  const controls = useMemo(
    () => ({
      play: (until = Infinity) => setPlaying({ until }),
      pause: () => setPlaying(undefined),
      seek(to: number) {
        position.current = Math.max(0, to);
        setTime(position.current);
        setPlaying((current) => current && { ...current });
      },
    }),
    [],
  );
  return { time, length, playing: playing !== undefined, speed, sound, setSpeed, ...controls };
}
