import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { clockTime } from '../shared/format.ts';
import { useText } from './messages.ts';

export function LiveCues({ cues }: { cues: { start: number; text: string }[] }): ReactNode {
  return (
    <Stack gap={2}>
      {cues.slice(-4).map(({ start, text }, index, shown) => (
        <Text key={start} c={index === shown.length - 1 ? undefined : 'dimmed'}>
          {text}
        </Text>
      ))}
    </Stack>
  );
}

/** A file's place in the queue, or its newest cues and the time that is left. */
export function FileProgress({ audioRef }: { audioRef: string }): ReactNode {
  const t = useText();
  const { data } = useQuery(
    trpc.recordings.transcription.queryOptions({ audio_ref: audioRef }, { refetchInterval: 700 }),
  );
  if (!data) return null;
  const { queue_position: count, remaining_seconds: seconds, cues } = data;
  return (
    <>
      <Text size="sm" c="dimmed">
        {count
          ? t('queued', { count })
          : seconds !== undefined && t('remaining', { time: clockTime(Math.ceil(seconds)) })}
      </Text>
      <LiveCues cues={cues} />
    </>
  );
}
