import { Alert, Button, Group, Progress, Stack, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Outputs, trpc } from './api.ts';
import { useFormat } from './format.ts';
import { defineMessages } from './i18n.ts';
import { FailureAlert } from './states.tsx';

const useText = defineMessages('missing-models', {
  en: {
    title: 'One download is needed first',
    why: 'Shiftscribe transcribes and evaluates on this computer, with models that it fetches once from huggingface.co. With no internet, load them from a folder in Settings.',
    download: 'Download {{size}}',
    downloading: 'Downloading',
    converting: 'Getting the models ready',
  },
  de: {
    title: 'Zuerst ist ein Download nötig',
    why: 'Shiftscribe transkribiert und wertet auf diesem Computer aus, mit Modellen, die es einmalig von huggingface.co holt. Ohne Internet laden Sie sie in den Einstellungen aus einem Ordner.',
    download: '{{size}} herunterladen',
    downloading: 'Wird heruntergeladen',
    converting: 'Die Modelle werden vorbereitet',
  },
});

export function useMissingModels(): Outputs['models']['list'] {
  const { data = [] } = useQuery(
    trpc.models.list.queryOptions(undefined, {
      refetchInterval: ({ state }) => (state.data?.some(({ progress }) => progress) ? 500 : false),
    }),
  );
  return data.filter(({ needed, state }) => needed && state === 'missing');
}

/** Offers the download of the models that the site needs and lacks, and shows how it goes. */
export function MissingModels(): ReactNode {
  const t = useText();
  const format = useFormat();
  const missing = useMissingModels();
  const download = useMutation(trpc.models.download.mutationOptions());
  if (!missing.length) return null;
  const total = missing.reduce((sum, { downloadBytes }) => sum + downloadBytes, 0);
  const done = missing.reduce((sum, { progress }) => sum + (progress?.done ?? 0), 0);
  const phase = t(missing.every(({ progress }) => progress?.phase === 'converting') ? 'converting' : 'downloading');
  const isUnderWay = missing.some(({ progress }) => progress);
  return (
    <Alert color="blue" role="status" icon={<IconDownload />} title={t('title')}>
      <Stack gap="sm">
        <Group gap="sm">
          <Text inherit flex="1 1 420px">
            {t('why')}
          </Text>
          {!isUnderWay && (
            <Button onClick={() => missing.forEach(({ name }) => download.mutate({ name }))}>
              {t('download', { size: format.megabytes(total) })}
            </Button>
          )}
        </Group>
        <FailureAlert error={missing.find(({ error }) => error)?.error} />
        {isUnderWay && (
          <>
            <Progress value={(100 * done) / total} aria-label={phase} animated />
            <Text size="sm">{`${phase} · ${format.megabytes(done)} / ${format.megabytes(total)}`}</Text>
          </>
        )}
      </Stack>
    </Alert>
  );
}
