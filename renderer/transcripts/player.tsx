import { ActionIcon, Anchor, FileButton, Group, NativeSelect, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { clockTime, useFormat } from '../shared/format.ts';
import { useKeys } from '../shared/keys.ts';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';
import classes from './transcript.module.css';
import { Waveform, type WaveformProps } from './waveform.tsx';

const SPEEDS = [0.75, 1, 1.25, 1.5, 2];
const SKIP_SECONDS = 5;

export function Player({ onAttach, ...waveform }: WaveformProps & { onAttach: (file: File) => void }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const { time, length, playing, speed, sound, play, pause, seek, setSpeed } = waveform.playback;

  function toggle(): void {
    if (playing) return pause();
    if (time >= length) seek(0);
    play();
  }
  useKeys({
    ArrowLeft: () => seek(time - SKIP_SECONDS),
    ArrowRight: () => seek(Math.min(length, time + SKIP_SECONDS)),
  });
  // On a button, the space bar presses that button.
  useHotkeys([['space', toggle]], ['INPUT', 'TEXTAREA', 'SELECT', 'BUTTON']);

  return (
    <section className={`${classes.player} no-print`} aria-label={t('player')}>
      <Group wrap="nowrap">
        <ActionIcon
          variant="filled"
          color="indigo"
          size={48}
          radius="xl"
          aria-label={common(playing ? 'pause' : 'play')}
          onClick={toggle}
        >
          {playing ? <IconPlayerPauseFilled size={22} /> : <IconPlayerPlayFilled size={22} />}
        </ActionIcon>
        <Waveform {...waveform} />
        <Text size="sm" c="dimmed" role="timer" className={classes.clock}>
          {clockTime(time)} / {clockTime(length)}
        </Text>
        <NativeSelect
          aria-label={t('speed')}
          data={SPEEDS.map((value) => ({ value: String(value), label: `${format.number(value)}×` }))}
          value={speed}
          onChange={({ target }) => setSpeed(Number(target.value))}
        />
      </Group>
      {(sound === 'none' || sound === 'unplayable') && (
        <Text size="sm" c="dimmed" mt={4}>
          {t(sound === 'none' ? 'noAudio' : 'unplayable')}{' '}
          <FileButton accept="audio/*,video/*" onChange={(file) => file && onAttach(file)}>
            {(props) => (
              <Anchor component="button" inherit underline="always" {...props}>
                {t('attach')}
              </Anchor>
            )}
          </FileButton>
        </Text>
      )}
    </section>
  );
}
