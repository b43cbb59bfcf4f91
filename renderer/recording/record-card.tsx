import { Alert, Button, type ButtonProps, Card, Group, Stack, Text, Title } from '@mantine/core';
import { IconCheck, IconMicrophone, IconPlayerPause, IconPlayerStopFilled, IconVolumeOff } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { trpc } from '../shared/api.ts';
import { clockTime, useFormat } from '../shared/format.ts';
import { LabelFields, useLabels } from '../shared/label-fields.tsx';
import { transcriptRoute } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { RunProgress } from '../shared/run-progress.tsx';
import { FailureAlert } from '../shared/states.tsx';
import { Level } from './level.tsx';
import { LiveCues } from './live-cues.tsx';
import { useText } from './messages.ts';
import classes from './recording.module.css';
import { type Take, useTake } from './use-take.ts';

export function RecordCard(): ReactNode {
  const take = useTake();
  return (
    <Card>
      <Stack>
        {take?.active ? <UnderWay take={take} /> : <Ready />}
        {take?.run_id && <Outcome take={take} runId={take.run_id} />}
        <FailureAlert error={take?.error} />
      </Stack>
    </Card>
  );
}

function LargeButton(props: ButtonProps & { onClick: () => void }): ReactNode {
  return <Button color="red" radius="lg" className={classes.record} {...props} />;
}

function Ready(): ReactNode {
  const t = useText();
  const form = useLabels();
  const [hasTried, setHasTried] = useState(false);
  const start = useMutation(trpc.recordings.start.mutationOptions({ meta: { showsFailure: true } }));

  function record(): void {
    setHasTried(true);
    if (form.isComplete) start.mutate(form.labels);
  }

  return (
    <>
      <Group wrap="nowrap" gap="xl">
        <LargeButton leftSection={<IconMicrophone size={30} />} loading={start.isPending} onClick={record}>
          {t('record')}
        </LargeButton>
        <Stack gap={4} flex={1}>
          <Title order={2}>{t('recordTitle')}</Title>
          <LabelFields form={form} showsErrors={hasTried} />
        </Stack>
      </Group>
      <FailureAlert error={start.error} />
    </>
  );
}

function UnderWay({ take }: { take: Take }): ReactNode {
  const t = useText();
  const format = useFormat();
  const isLive = take.state === 'recording';
  const stop = useMutation(trpc.recordings.stop.mutationOptions());
  const toggle = useMutation(trpc.recordings[isLive ? 'pause' : 'resume'].mutationOptions());
  return (
    <>
      <Group wrap="nowrap" gap="xl">
        <LargeButton
          leftSection={<IconPlayerStopFilled size={28} />}
          loading={stop.isPending}
          onClick={() => stop.mutate()}
        >
          {t('stop')}
        </LargeButton>
        <Stack gap="xs" flex={1}>
          <Group justify="space-between">
            <div>
              <Title
                order={2}
                className={classes.time}
              >{`${t(isLive ? 'recording' : 'paused')} · ${clockTime(take.seconds)}`}</Title>
              <Text c="dimmed">{format.shift(take.request)}</Text>
            </div>
            <Button
              variant="default"
              leftSection={isLive ? <IconPlayerPause size={18} /> : <IconMicrophone size={18} />}
              onClick={() => toggle.mutate()}
            >
              {t(isLive ? 'pause' : 'resume')}
            </Button>
          </Group>
          {isLive && <Level {...take} />}
        </Stack>
      </Group>
      {take.cues.length ? <LiveCues cues={take.cues} /> : <Text c="dimmed">{t('listening')}</Text>}
      <FailureAlert error={take.transcription_error} />
    </>
  );
}

/** A shared workstation should not greet the next shift with the last one's result. */
const OUTCOME_SHOWN_FOR = 15 * 60_000;

function Outcome({ take: { stop_reason }, runId }: { take: Take; runId: string }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { data: run, dataUpdatedAt } = useQuery(
    trpc.runs.show.queryOptions(
      { id: runId },
      { refetchInterval: ({ state }) => (state.data?.state === 'running' ? 500 : 60_000) },
    ),
  );
  if (!run || dataUpdatedAt - Date.parse(run.ended_at ?? '') > OUTCOME_SHOWN_FOR) return null;
  if (run.state === 'running') return <RunProgress progress={run.progress} />;
  if (run.result?.notice) return <Alert color="orange" icon={<IconVolumeOff />} title={common('noSpeech')} />;
  const transcriptId = run.result?.transcript_artifact_id;
  if (typeof transcriptId !== 'string') return <FailureAlert error={run.error} />;
  return (
    <Alert color="green" role="status" icon={<IconCheck />}>
      <Group justify="space-between">
        <span>
          {t('done')} {(stop_reason === 'silence' || stop_reason === 'max_seconds') && t(`stoppedBy_${stop_reason}`)}
        </span>
        <Button component={Link} href={transcriptRoute(transcriptId)}>
          {t('open')}
        </Button>
      </Group>
    </Alert>
  );
}
