import { Badge, Stack, Text } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { RunView } from '../../main/api/views.ts';
import { trpc } from '../shared/api.ts';
import { failureTitle } from '../shared/failures.ts';
import { useFormat } from '../shared/format.ts';
import { LinkRow, NoRows, Rows } from '../shared/section.tsx';
import { ShowMore } from '../shared/show-more.tsx';
import { Loaded } from '../shared/states.tsx';
import { useFlowName } from './flow-words.ts';
import { useText } from './messages.ts';
import { useRunText } from './run-messages.ts';

const PAGE = 20;
const STATE_COLORS = { running: 'blue', waiting: 'orange', succeeded: 'green', failed: 'red', cancelled: 'gray' };

export function RunBadge({ state }: Pick<RunView, 'state'>): ReactNode {
  const t = useRunText();
  return <Badge color={STATE_COLORS[state]}>{t(state)}</Badge>;
}

/** What a run was about, or why it failed, in a few words. */
export function useRunGist(): (run: RunView) => string {
  const t = useRunText();
  const format = useFormat();
  return ({ state, error, result, trigger_event }) => {
    const count = result?.transcripts;
    if (state === 'failed' && error) return failureTitle(error);
    if (state !== 'succeeded' || typeof count !== 'number') return format.shift(trigger_event.payload);
    return count ? t('handovers', { count }) : t('nothingNew');
  };
}

/** The runs of one flow, or of all. */
export function RunList({ flow }: { flow?: string }): ReactNode {
  const t = useText();
  const runText = useRunText();
  const format = useFormat();
  const nameOf = useFlowName();
  const gistOf = useRunGist();
  const query = useInfiniteQuery(
    trpc.runs.list.infiniteQueryOptions({ flow, limit: PAGE }, { getNextPageParam: (page) => page[PAGE - 1]?.run_id }),
  );
  return (
    <Loaded query={query}>
      {({ pages }) =>
        pages[0]?.length ? (
          <Stack>
            <Rows>
              {pages.flat().map((run) => (
                <LinkRow key={run.run_id} href={`/flows/runs/${run.run_id}`} actions={<RunBadge state={run.state} />}>
                  <Text fw={550}>{[nameOf(run.flow_name), gistOf(run)].filter(Boolean).join(' · ')}</Text>
                  <Text size="sm" c="dimmed">
                    {format.dateTime(run.created_at)} · {runText(run.trigger_event.type, { name: run.started_by })}
                  </Text>
                </LinkRow>
              ))}
            </Rows>
            <ShowMore query={query} />
          </Stack>
        ) : (
          <NoRows>{t('noRuns')}</NoRows>
        )
      }
    </Loaded>
  );
}
