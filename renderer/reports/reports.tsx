import { Stack, Text } from '@mantine/core';
import { IconReportAnalytics } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { lazy, type ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { Page } from '../shared/page.tsx';
import { LinkRow, Rows } from '../shared/section.tsx';
import { ShowMore } from '../shared/show-more.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { RouteTabs } from '../shared/tabs.tsx';
import { useText } from './messages.ts';
import { ReportFacts, ReportStatus } from './report-head.tsx';

const Trends = lazy(() => import('./trends.tsx'));

export default function Reports(): ReactNode {
  const t = useText();
  return (
    <Page title={t('title')}>
      <RouteTabs
        tabs={[
          { route: '/reports', label: t('title'), content: <ReportList /> },
          { route: '/reports/trends', label: t('trends'), content: <Trends /> },
        ]}
      />
    </Page>
  );
}

function ReportList(): ReactNode {
  const t = useText();
  const format = useFormat();
  const query = useInfiniteQuery(
    trpc.reports.list.infiniteQueryOptions({}, { getNextPageParam: (page) => page.next_cursor }),
  );
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const reports = pages.flatMap(({ items }) => items);
        if (!reports.length)
          return <Empty icon={IconReportAnalytics} title={t('empty')} description={t('emptyDetail')} />;
        return (
          <Stack>
            <Rows>
              {reports.map((report) => (
                <LinkRow key={report.run_id} href={`/reports/${report.run_id}`} actions={<ReportStatus {...report} />}>
                  <Text fw={600}>{t('reportOf', { time: format.dateTime(report.created_at) })}</Text>
                  <Text c="dimmed">
                    <ReportFacts {...report} />
                  </Text>
                </LinkRow>
              ))}
            </Rows>
            <ShowMore query={query} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
