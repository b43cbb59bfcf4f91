import { Stack, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { PastDecision } from '../../main/api/decision-history.ts';
import { trpc } from '../shared/api.ts';
import { OutcomeBadge, TopicBadge } from '../shared/badges.tsx';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { LinkRow, Row, Rows } from '../shared/section.tsx';
import { ShowMore } from '../shared/show-more.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { useText } from './messages.ts';

export function History(): ReactNode {
  const t = useText();
  const history = useInfiniteQuery(
    trpc.attention.history.infiniteQueryOptions({ limit: 30 }, { getNextPageParam: (page) => page.next_cursor }),
  );
  return (
    <Stack p="lg" maw={1080} mx="auto">
      <Loaded query={history}>
        {({ pages }) =>
          pages[0]?.items.length ? (
            <Rows>{pages.flatMap(({ items }) => items.map((past) => <PastRow key={past.seq} past={past} />))}</Rows>
          ) : (
            <Empty icon={IconHistory} title={t('noHistory')} description={t('noHistoryDetail')} />
          )
        }
      </Loaded>
      <ShowMore query={history} />
    </Stack>
  );
}

function PastRow({ past }: { past: PastDecision }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { title, by, at, finding } = past;
  const answer = past.answer ?? past.delivery?.detail;
  const isAnswer = !past.delivery || past.delivery.state === 'sent';
  const row = {
    actions: (
      <>
        {finding && <TopicBadge topic={finding.topic} />}
        <OutcomeBadge outcome={past} />
      </>
    ),
    children: (
      <>
        <Text fw={550}>{title}</Text>
        <Text size="sm" c="dimmed">
          {[by, format.dateTime(at), finding && format.shift({ site: finding.site, shift: finding.shift })]
            .filter(Boolean)
            .join(' · ')}
        </Text>
        {answer && <Text size="sm">{isAnswer ? t('answered', { answer }) : answer}</Text>}
      </>
    ),
  };
  return finding ? <LinkRow href={transcriptRoute(finding.artifact_id, finding.cues[0])} {...row} /> : <Row {...row} />;
}
