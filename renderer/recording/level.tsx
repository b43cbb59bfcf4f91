import { Alert, Progress } from '@mantine/core';
import { IconMicrophoneOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useText } from './messages.ts';

const QUIETEST_DECIBELS = -60;

export function Level({
  level_db = QUIETEST_DECIBELS,
  hears_nothing,
}: {
  level_db?: number;
  hears_nothing?: boolean;
}): ReactNode {
  const t = useText();
  if (hears_nothing) {
    return (
      <Alert color="orange" icon={<IconMicrophoneOff />} title={t('hearsNothing')}>
        {t('hearsNothingHelp')}
      </Alert>
    );
  }
  const percent = Math.round(Math.max(0, 100 * (1 - level_db / QUIETEST_DECIBELS)));
  return <Progress size="lg" color="green" value={percent} transitionDuration={150} aria-label={t('level')} />;
}
