import { Badge, Button, Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconAlertTriangleFilled, IconFileText, IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { create } from 'zustand';
import { type Outputs, trpc } from '../shared/api.ts';
import { EvaluationBadge } from '../shared/evaluation-state.tsx';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { Page } from '../shared/page.tsx';
import { LinkRow, Rows } from '../shared/section.tsx';
import { ShowMore } from '../shared/show-more.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { wordsOf } from './find.ts';
import { useText } from './messages.ts';
import { Words } from './words.tsx';

/** Still there on coming back from a transcript. */
const useSearch = create(() => ({ typed: '', site: '' }));

export default function Transcripts(): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { typed, site } = useSearch();
  const [q] = useDebouncedValue(typed.trim(), 150);
  const sites = useQuery(trpc.settings.get.queryOptions()).data?.sites ?? [];
  const list = useInfiniteQuery(
    trpc.transcripts.list.infiniteQueryOptions(
      { q, labels: { site }, limit: 30 },
      { getNextPageParam: (page) => page.next_cursor, placeholderData: keepPreviousData },
    ),
  );

  const nothing =
    q || site ? (
      <Empty icon={IconSearch} title={t('noMatch')} description={t('noMatchDetail')} />
    ) : (
      <Empty icon={IconFileText} title={t('none')} description={t('noneDetail')}>
        <Button component={Link} href="/transcribe">
          {t('addFirst')}
        </Button>
      </Empty>
    );

  return (
    <Page title={t('title')}>
      <Group gap="sm">
        <TextInput
          flex={1}
          type="search"
          autoFocus
          maxLength={500}
          aria-label={t('search')}
          placeholder={t('search')}
          leftSection={<IconSearch size={18} />}
          value={typed}
          onChange={({ target }) => useSearch.setState({ typed: target.value })}
        />
        {sites.length > 1 && (
          <NativeSelect
            aria-label={common('site')}
            data={[{ value: '', label: common('allSites') }, ...sites.map(({ name }) => name)]}
            value={site}
            onChange={({ target }) => useSearch.setState({ site: target.value })}
          />
        )}
      </Group>
      <Loaded query={list}>
        {({ pages }) =>
          pages[0]?.items.length ? (
            <Stack>
              <Rows>
                {pages
                  .flatMap(({ items }) => items)
                  .map((transcript) => (
                    <TranscriptRow key={transcript.id} transcript={transcript} terms={wordsOf(q)} />
                  ))}
              </Rows>
              <ShowMore query={list} />
            </Stack>
          ) : (
            nothing
          )
        }
      </Loaded>
    </Page>
  );
}

type Listed = Outputs['transcripts']['list']['items'][number];

function TranscriptRow({ transcript, terms }: { transcript: Listed; terms: string[] }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const format = useFormat();
  const { id, name, labels, excerpt, hazards, open_findings, evaluation, created_at } = transcript;
  return (
    <LinkRow
      href={transcriptRoute(id) + (terms.length ? `/find/${terms.join('+')}` : '')}
      actions={
        <>
          {hazards > 0 && (
            <Badge color="red" leftSection={<IconAlertTriangleFilled size={13} />}>
              {common('hazards', { count: hazards })}
            </Badge>
          )}
          {open_findings > 0 && <Badge color="gray">{t('findingCount', { count: open_findings })}</Badge>}
          {transcript.availability === 'expired' ? (
            <Badge color="gray">{t('expired')}</Badge>
          ) : (
            <EvaluationBadge state={evaluation} />
          )}
        </>
      }
    >
      <Text fw={550} truncate>
        {format.shift(labels) || name}
      </Text>
      <Text size="sm" c="dimmed" lineClamp={2}>
        {excerpt ? (
          <Words text={excerpt.replaceAll('\n', ' ')} terms={terms} />
        ) : (
          `${name} · ${format.dateTime(created_at)}`
        )}
      </Text>
    </LinkRow>
  );
}
