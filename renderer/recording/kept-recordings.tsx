import { Alert, Button, Popover, Stack, Text } from '@mantine/core';
import { IconFolderOff } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Outputs, trpc } from '../shared/api.ts';
import { clockTime, useFormat } from '../shared/format.ts';
import { Row, Rows, Section } from '../shared/section.tsx';
import { useText } from './messages.ts';
import { useTake } from './use-take.ts';

/** Whatever could leave a handover without a transcript: audio that is still waiting, and folders that cannot be read. */
export function KeptRecordings(): ReactNode {
  const t = useText();
  const isRecording = useTake()?.active ?? false;
  // An interruption stores nothing, so nothing else would ask again.
  const { data: kept = [] } = useQuery(trpc.recordings.kept.queryOptions(undefined, { enabled: !isRecording }));
  const { data: problems = [] } = useQuery(
    trpc.recordings.folderProblems.queryOptions(undefined, { refetchInterval: 30_000 }),
  );
  return (
    <>
      {problems.map(({ site, hint }) => (
        <Alert key={site} color="orange" icon={<IconFolderOff />} title={t('folderProblem', { site })}>
          <span lang="en">{hint}</span>
        </Alert>
      ))}
      {kept.length > 0 && !isRecording && (
        <Section title={t('kept')}>
          <Rows>
            {kept.map((recording) => (
              <Kept key={recording.audio_ref} {...recording} />
            ))}
          </Rows>
        </Section>
      )}
    </>
  );
}

function Kept({
  audio_ref,
  state,
  name,
  seconds,
  added_at,
  kept_until,
  ...labels
}: Outputs['recordings']['kept'][number]): ReactNode {
  const t = useText();
  const format = useFormat();
  const [isListening, setIsListening] = useState(false);
  const reopen = useMutation(trpc.recordings.reopen.mutationOptions());
  const transcribe = useMutation(trpc.recordings.transcribe.mutationOptions());
  const discard = useMutation(trpc.recordings.discard.mutationOptions());
  const facts = [
    name,
    format.dateTime(added_at),
    seconds && clockTime(seconds),
    kept_until && t('keptUntil', { time: format.dateTime(kept_until) }),
  ];
  const actions = (
    <>
      <Button variant="subtle" color="gray" onClick={() => setIsListening(!isListening)}>
        {t('listen')}
      </Button>
      <Popover position="bottom-end" trapFocus>
        <Popover.Target>
          <Button variant="subtle" color="gray">
            {t('discard')}
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <Button color="red" onClick={() => discard.mutate({ audio_ref })}>
            {t('discardQuestion')}
          </Button>
        </Popover.Dropdown>
      </Popover>
      {state === 'interrupted' && (
        <Button variant="default" loading={reopen.isPending} onClick={() => reopen.mutate({ audio_ref })}>
          {t('resume')}
        </Button>
      )}
      <Button loading={transcribe.isPending} onClick={() => transcribe.mutate({ audio_ref })}>
        {t('transcribe')}
      </Button>
    </>
  );
  return (
    <Stack gap="xs">
      <Row actions={actions}>
        <Text fw={600}>{format.shift(labels)}</Text>
        {state === 'interrupted' && <Text c="orange">{t('interrupted')}</Text>}
        <Text size="sm" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Row>
      {isListening && <audio controls autoPlay src={`/api/recordings/${encodeURIComponent(audio_ref)}`} />}
    </Stack>
  );
}
