import { Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RunView } from '../../main/api/views.ts';
import { FileProgress } from '../recording/live-cues.tsx';
import { useCommonText } from './messages.ts';

export function RunProgress({ progress }: Pick<RunView, 'progress'>): ReactNode {
  const t = useCommonText();
  const activity = t(progress?.activity ?? 'reading');
  const percent = progress?.total ? Math.round((100 * progress.done) / progress.total) : undefined;
  return (
    <Stack gap={4}>
      <Progress value={percent || 100} animated={!percent} aria-label={activity} />
      <Text size="sm" c="dimmed">
        {percent ? `${activity} · ${percent} %` : activity}
      </Text>
      {progress?.activity === 'transcribing' && progress.audio_ref && <FileProgress audioRef={progress.audio_ref} />}
    </Stack>
  );
}
