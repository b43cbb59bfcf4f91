import { Alert, Badge, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { IconVolumeOff } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { RunView } from '../../main/api/views.ts';
import { trpc } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { RunProgress } from '../shared/run-progress.tsx';
import { FailureAlert } from '../shared/states.tsx';
import { useText } from './messages.ts';

export function RecentRuns(): ReactNode {
  const t = useText();
  const { data: runs = [] } = useQuery(
    trpc.runs.list.queryOptions(
      { flow: 'audio-transcription-agent', limit: 10 },
      { refetchInterval: ({ state }) => (state.data?.some((run) => run.state === 'running') ? 700 : false) },
    ),
  );
  if (!runs.length) return null;
  return (
    <Stack component="section" gap="xs">
      <Title order={2}>{t('recent')}</Title>
      {runs.map((run) => (
        <RunCard key={run.run_id} run={run} />
      ))}
    </Stack>
  );
}

function RunCard({ run: { run_id: id, state, result, ...run } }: { run: RunView }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const retry = useMutation(trpc.runs.retry.mutationOptions());
  const cancel = useMutation(trpc.runs.cancel.mutationOptions());
  const transcriptId = result?.transcript_artifact_id;
  const isSilent = Boolean(result?.notice);
  return (
    <Card padding="sm" px="lg">
      <Stack gap="xs">
        <Group wrap="nowrap" mih={42}>
          <Text fw={600} truncate>
            {format.shift(run.trigger_event.payload as object) || t('recording')}
          </Text>
          <Text size="sm" c="dimmed" flex="1 0 auto">
            {format.dateTime(run.created_at)}
          </Text>
          {state === 'cancelled' && <Badge color="gray">{common('cancelled')}</Badge>}
          {state === 'running' && (
            <Button variant="subtle" color="gray" loading={cancel.isPending} onClick={() => cancel.mutate({ id })}>
              {common('cancel')}
            </Button>
          )}
          {state === 'waiting' && (
            <Button component={Link} href="/attention" variant="light">
              {t('needsAnswer')}
            </Button>
          )}
          {typeof transcriptId === 'string' && !isSilent && (
            <Button component={Link} href={transcriptRoute(transcriptId)} variant="light">
              {t('open')}
            </Button>
          )}
        </Group>
        {state === 'running' && <RunProgress progress={run.progress} />}
        {isSilent && (
          <Alert color="orange" icon={<IconVolumeOff />} title={common('noSpeech')}>
            {common('noSpeechDetail')}
          </Alert>
        )}
        {state === 'failed' && (
          <FailureAlert error={run.error}>
            <Button loading={retry.isPending} onClick={() => retry.mutate({ id })}>
              {common('retry')}
            </Button>
          </FailureAlert>
        )}
      </Stack>
    </Card>
  );
}
