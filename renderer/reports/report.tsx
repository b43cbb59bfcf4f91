import { Anchor, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { FindingView } from '../../main/api/views.ts';
import { type Outputs, trpc } from '../shared/api.ts';
import { ClassBadge, OutcomeBadge, TopicBadge } from '../shared/badges.tsx';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { Markdown } from '../shared/markdown.tsx';
import { RepeatBadge } from '../shared/matter.tsx';
import { Page } from '../shared/page.tsx';
import { PrintButton } from '../shared/print-button.tsx';
import { Fold, Row, Rows } from '../shared/section.tsx';
import { ShowMore } from '../shared/show-more.tsx';
import { Loaded } from '../shared/states.tsx';
import { useText } from './messages.ts';
import { ReportFacts } from './report-head.tsx';

type Handover = Outputs['reports']['get']['sections'][number];

export default function Report(): ReactNode {
  const t = useText();
  const format = useFormat();
  const { id } = useParams<{ id: string }>();
  const query = useInfiniteQuery(
    trpc.reports.get.infiniteQueryOptions({ id }, { getNextPageParam: (page) => page.next_cursor }),
  );
  const head = query.data?.pages[0];
  const actions = head && (
    <>
      <Button variant="subtle" color="gray" component={Link} href={`/flows/runs/${head.run_id}`}>
        {t('showRun')}
      </Button>
      <PrintButton />
      {head.undecided > 0 && (
        <Button component={Link} href="/attention">
          {t('decide')}
        </Button>
      )}
    </>
  );
  return (
    <Page
      title={head ? t('reportOf', { time: format.dateTime(head.created_at) }) : t('title')}
      description={head && <ReportFacts {...head} />}
      back="/reports"
      actions={actions}
    >
      <Loaded query={query}>
        {({ pages }) =>
          pages
            .flatMap(({ sections }) => sections)
            .map((section) => <HandoverSection key={section.transcript.id} {...section} />)
        }
      </Loaded>
      {head?.transcripts === 0 && <Text c="dimmed">{t('erased')}</Text>}
      <ShowMore query={query} />
      {head?.document_id && <Original id={head.document_id} />}
    </Page>
  );
}

function rank(finding: FindingView): number {
  return finding.class === 'info' ? 2 : Number(finding.topic !== 'safety');
}

function HandoverSection({ transcript, analysis, findings }: Handover): ReactNode {
  const t = useText();
  const format = useFormat();
  const wasRead = analysis && !analysis.problem;
  const isGone = transcript.availability === 'expired';
  const remarks = isGone
    ? [t('expired')]
    : [
        !wasRead && `${t('notEvaluated')} ${analysis?.problem ?? ''}`,
        analysis?.truncated && t('truncated'),
        analysis?.fallback && t('fallback'),
        wasRead && !findings.length && t('nothing'),
      ].filter(Boolean);
  return (
    <Stack component="section" gap="xs">
      <Title order={2}>
        <Anchor component={Link} href={transcriptRoute(transcript.id)} inherit>
          {format.shift(transcript.labels) || transcript.name}
        </Anchor>
      </Title>
      <Rows>
        {remarks.length > 0 && <Text c="dimmed">{remarks.join(' ')}</Text>}
        {findings
          .toSorted((a, b) => rank(a) - rank(b))
          .map((finding) => (
            <FindingRow key={finding.id} {...finding} />
          ))}
      </Rows>
    </Stack>
  );
}

function FindingRow({ artifact_id, cues, title, quote, topic, outcome, ...finding }: FindingView): ReactNode {
  const t = useText();
  const format = useFormat();
  const decision = outcome && (
    <Stack gap={4} align="end" ta="right" w={220}>
      <OutcomeBadge outcome={outcome} />
      {outcome.decided_by && outcome.decided_at && (
        <Text size="xs" c="dimmed">
          {t('decidedBy', { name: outcome.decided_by, time: format.dateTime(outcome.decided_at) })}
        </Text>
      )}
      {outcome.delivery?.detail && (
        <Text size="xs" lineClamp={2} maw="100%">
          {outcome.delivery.detail}
        </Text>
      )}
    </Stack>
  );
  return (
    <Row actions={decision}>
      <Group gap="xs">
        <Anchor component={Link} href={transcriptRoute(artifact_id, cues[0])} fw={600} c="inherit">
          {title}
        </Anchor>
        <TopicBadge topic={topic} />
        <ClassBadge class={outcome?.raised_as ?? finding.class} />
        <RepeatBadge matter={finding.matter} />
      </Group>
      <Text c="dimmed" mt={4}>
        <q>{quote}</q>
      </Text>
    </Row>
  );
}

/** The stored document, which other agents read. It does not follow later decisions. */
function Original({ id }: { id: string }): ReactNode {
  const t = useText();
  const { data } = useQuery(trpc.artifacts.get.queryOptions({ id }, { staleTime: Infinity }));
  if (!data?.text) return null;
  return (
    <div className="no-print">
      <Fold label={t('original')}>
        <Card>
          <Markdown>{data.text}</Markdown>
        </Card>
      </Fold>
    </div>
  );
}
