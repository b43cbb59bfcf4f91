import '@mantine/dropzone/styles.css';
import { ActionIcon, Badge, Button, Card, Group, Loader, Stack, Text } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { IconFileMusic, IconFileText, IconUpload, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { KeptRecordings } from '../recording/kept-recordings.tsx';
import { useFormat } from '../shared/format.ts';
import { HourlyEvaluation } from '../shared/hourly-evaluation.tsx';
import { LabelFields, useLabels } from '../shared/label-fields.tsx';
import { transcriptRoute } from '../shared/links.ts';
import { MissingModels } from '../shared/missing-models.tsx';
import { Page } from '../shared/page.tsx';
import { FailureAlert } from '../shared/states.tsx';
import { choose, type ChosenFile, remove, sendAll, useChosenFiles } from './chosen-files.ts';
import { useText } from './messages.ts';
import { RecentRuns } from './recent-runs.tsx';
import { isTranscript } from './send.ts';

export default function Transcribe(): ReactNode {
  const t = useText();
  const form = useLabels();
  const { files } = useChosenFiles();
  const [hasTried, setHasTried] = useState(false);
  const waiting = files.filter(({ sending, transcriptId }) => !sending && !transcriptId);

  function start(): void {
    setHasTried(true);
    if (form.isComplete) void sendAll(waiting, form.labels);
  }

  return (
    <Page title={t('title')} description={t('description')}>
      <MissingModels />
      <Card>
        <Stack>
          <Dropzone onDrop={choose} inputProps={{ 'aria-label': t('drop') }} bg="var(--surface)">
            <Group justify="center" wrap="nowrap" mih={files.length ? 44 : 60}>
              <IconUpload size={32} stroke={1.4} />
              <div>
                <Text fw={600}>{t('drop')}</Text>
                <Text size="sm" c="dimmed">
                  {t('formats')}
                </Text>
              </div>
            </Group>
          </Dropzone>
          {files.map((chosen) => (
            <FileLine {...chosen} key={chosen.key} onRemove={() => remove(chosen.key)} />
          ))}
          <LabelFields form={form} showsErrors={hasTried} />
          <Group justify="space-between" wrap="nowrap">
            <Text size="sm" c="dimmed">
              {t('consentHelp')}
            </Text>
            <Button flex="none" disabled={!waiting.length} onClick={start}>
              {t(waiting.length && waiting.every(({ file }) => isTranscript(file)) ? 'import' : 'title')}
            </Button>
          </Group>
        </Stack>
      </Card>
      <KeptRecordings />
      <RecentRuns />
      <HourlyEvaluation />
    </Page>
  );
}

function FileLine({
  file,
  sending,
  error,
  transcriptId,
  onRemove,
}: Omit<ChosenFile, 'key'> & { onRemove: () => void }): ReactNode {
  const t = useText();
  const format = useFormat();
  return (
    <Stack gap={4}>
      <Group gap="sm" wrap="nowrap" mih={42}>
        {isTranscript(file) ? <IconFileText stroke={1.5} /> : <IconFileMusic stroke={1.5} />}
        <Text fw={500} truncate>
          {file.name}
        </Text>
        <Text size="sm" c="dimmed" flex="1 0 auto">
          {!isTranscript(file) && format.megabytes(file.size)}
        </Text>
        {transcriptId && (
          <>
            <Badge color="green">{t('stored')}</Badge>
            <Button component={Link} href={transcriptRoute(transcriptId)} variant="default">
              {t('open')}
            </Button>
          </>
        )}
        {sending && <Loader size="sm" role="status" aria-label={t('sending')} />}
        {!sending && !transcriptId && (
          <ActionIcon aria-label={t('remove', { name: file.name })} onClick={onRemove}>
            <IconX size={18} />
          </ActionIcon>
        )}
      </Group>
      <FailureAlert error={error} />
    </Stack>
  );
}
