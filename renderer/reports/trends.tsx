import { NativeSelect, SegmentedControl, Stack } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Inputs, trpc } from '../shared/api.ts';
import { useLanguage } from '../shared/i18n.ts';
import { useCommonText } from '../shared/messages.ts';
import { Section } from '../shared/section.tsx';
import { Loaded } from '../shared/states.tsx';
import { Chart } from './chart.tsx';
import { useText } from './messages.ts';

type Period = Inputs['reports']['topics']['period'];

const TOPIC_COLORS = [
  ['safety', 'red.6'],
  ['equipment', 'indigo.5'],
  ['quality', 'teal.5'],
  ['inventory', 'orange.4'],
  ['logistics', 'blue.3'],
  ['process', 'grape.4'],
  ['staffing', 'lime.6'],
  ['other', 'gray.5'],
] as const;

/** Counts by topic, matter and age. Nothing here is counted by person, crew or shift. */
export default function Trends(): ReactNode {
  const common = useCommonText();
  const [site, setSite] = useState('');
  const sites = useQuery(trpc.settings.get.queryOptions()).data?.sites.map(({ name }) => name) ?? [];
  return (
    <Stack gap="xl">
      {sites.length > 1 && (
        <NativeSelect
          aria-label={common('site')}
          w={240}
          data={[{ value: '', label: common('allSites') }, ...sites]}
          value={site}
          onChange={({ target }) => setSite(target.value)}
        />
      )}
      <ByTopic site={site} />
    </Stack>
  );
}

function ByTopic({ site }: { site: string }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [period, setPeriod] = useState<Period>('week');
  const query = useQuery(trpc.reports.topics.queryOptions({ period, site }, { placeholderData: keepPreviousData }));
  const dates = new Intl.DateTimeFormat(useLanguage() === 'de' ? 'de' : 'en-GB', {
    month: 'short',
    [period === 'month' ? 'year' : 'day']: 'numeric',
  });
  const periods = (['day', 'week', 'month'] as const).map((value) => ({ value, label: t(value) }));
  return (
    <Section
      title={t('byTopic')}
      description={t('byTopicDetail')}
      actions={
        <SegmentedControl aria-label={t('period')} size="md" data={periods} value={period} onChange={setPeriod} />
      }
    >
      <Loaded query={query}>
        {(counts) => (
          <Chart
            rows={counts.map((row) => ({ ...row, label: dates.format(new Date(row.from)) }))}
            series={TOPIC_COLORS.map(([name, color]) => ({ name, color, label: common(name) }))}
            heading={t('from')}
            empty={t('noFindings')}
          />
        )}
      </Loaded>
    </Section>
  );
}
