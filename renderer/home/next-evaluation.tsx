import { Button, Group, Text } from '@mantine/core';
import { IconClock } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../shared/api.ts';
import { notifyDone } from '../shared/failures.ts';
import { useFormat } from '../shared/format.ts';
import { useEvaluations } from '../shared/hourly-evaluation.tsx';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';

export function NextEvaluation(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const evaluations = useEvaluations() ?? [];
  const start = useMutation({
    mutationFn: () => Promise.all(evaluations.map(({ slug }) => api.runs.start.mutate({ flow: slug }))),
    onSuccess: () => notifyDone(t('started')),
  });
  const [next] = evaluations.flatMap(({ next_times }) => next_times).sort();
  if (!next) return null;
  return (
    <Group gap="xs" wrap="nowrap" c="dimmed">
      <IconClock size={20} />
      <Text size="sm" flex={1}>
        {t('next', { time: format.dateTime(next) })}
      </Text>
      <Button variant="default" loading={start.isPending} onClick={() => start.mutate()}>
        {common('evaluateNow')}
      </Button>
    </Group>
  );
}
