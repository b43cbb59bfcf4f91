import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { EvaluationBadge } from '../shared/evaluation-state.tsx';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { RunProgress } from '../shared/run-progress.tsx';
import { LinkRow, Rows, Section } from '../shared/section.tsx';
import { useText } from './messages.ts';

export function LatestHandovers(): ReactNode {
  const t = useText();
  const format = useFormat();
  const transcripts = useQuery(trpc.transcripts.list.queryOptions({ limit: 3 })).data?.items;
  const { data: running = [] } = useQuery(
    trpc.runs.running.queryOptions(undefined, { refetchInterval: ({ state }) => (state.data?.length ? 1000 : false) }),
  );
  if (!transcripts) return null;
  return (
    <Section title={t('latest')}>
      <Rows>
        {running.map(({ run_id, progress }) => progress && <RunProgress key={run_id} progress={progress} />)}
        {transcripts.map(({ id, name, labels, evaluation }) => (
          <LinkRow key={id} href={transcriptRoute(id)} actions={<EvaluationBadge state={evaluation} />}>
            <Text truncate>{format.shift(labels) || name}</Text>
          </LinkRow>
        ))}
        {!transcripts.length && <Text c="dimmed">{t('noHandover')}</Text>}
      </Rows>
    </Section>
  );
}
