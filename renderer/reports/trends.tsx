import { Group, NativeSelect, Progress, SegmentedControl, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Inputs, type Outputs, trpc } from '../shared/api.ts';
import { TopicBadge } from '../shared/badges.tsx';
import { useLanguage } from '../shared/i18n.ts';
import { useCommonText } from '../shared/messages.ts';
import { LinkRow, Rows, Section } from '../shared/section.tsx';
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

const DAY = 86_400_000;

/** Where each band of age starts, in days. */
const AGES = [0, 1, 3, 7, 14, 30];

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
      <Recurring site={site} />
      <Ages site={site} />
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

function Recurring({ site }: { site: string }): ReactNode {
  const t = useText();
  const query = useQuery(trpc.reports.recurring.queryOptions({ site }));
  const bar = (shifts: number, most: number): ReactNode => (
    <>
      <Progress.Root w={200} size="lg" bg="transparent" aria-hidden>
        <Progress.Section value={(100 * shifts) / most} color="indigo.5" bdrs="md" withAria={false} />
      </Progress.Root>
      <Text w={104} ta="right">
        {t('shifts', { count: shifts })}
      </Text>
    </>
  );
  return (
    <Section title={t('recurring')} description={t('recurringDetail')}>
      <Loaded query={query}>
        {(matters) => (
          <Rows>
            {matters.length === 0 && <Text c="dimmed">{t('nothingRecurs')}</Text>}
            {matters.map(({ id, title, topic, shifts }) => (
              <LinkRow key={id} href={`/items/${id}`} actions={bar(shifts, matters[0]!.shifts)}>
                <Group gap="xs">
                  <Text fw={550}>{title}</Text>
                  <TopicBadge topic={topic} />
                </Group>
              </LinkRow>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function Ages({ site }: { site: string }): ReactNode {
  const t = useText();
  const query = useQuery(trpc.items.list.queryOptions({ site }));
  const rowsOf = (items: Outputs['items']['list']): Record<string, string | number>[] =>
    AGES.map((from, index) => {
      const until = AGES[index + 1] ?? Infinity;
      const within = items.filter(({ created_at }) => {
        const days = Math.max(0, query.dataUpdatedAt - Date.parse(created_at)) / DAY;
        return days >= from && days < until;
      });
      const hazards = within.filter(({ risk }) => risk).length;
      const label = t(from === 0 ? 'underOne' : until === Infinity ? 'orMore' : 'dayRange', { from, to: until - 1 });
      return { label, hazards, others: within.length - hazards };
    });
  const series = [
    { name: 'hazards', label: t('hazards'), color: 'red.6' },
    { name: 'others', label: t('otherItems'), color: 'indigo.5' },
  ];
  return (
    <Section title={t('ages')}>
      <Loaded query={query}>
        {(items) => <Chart rows={rowsOf(items)} series={series} heading={t('age')} empty={t('nothingOpen')} />}
      </Loaded>
    </Section>
  );
}
