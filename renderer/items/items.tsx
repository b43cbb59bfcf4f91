import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconChecklist, IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ItemView } from '../../main/api/item-views.ts';
import { trpc } from '../shared/api.ts';
import { useCommonText } from '../shared/messages.ts';
import { Page } from '../shared/page.tsx';
import { LinkRow, Rows } from '../shared/section.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { RouteTabs } from '../shared/tabs.tsx';
import { DueShift, Ending, Marks, Unconfirmed } from './marks.tsx';
import { useText } from './messages.ts';
import { SiteChoice, useChosenSite } from './site-choice.tsx';

const PAGE = 20;

export default function Items(): ReactNode {
  const t = useText();
  const { site } = useChosenSite();
  const [filter, setFilter] = useState('');
  const actions = (
    <>
      <TextInput
        type="search"
        w={280}
        aria-label={t('filter')}
        placeholder={t('filter')}
        leftSection={<IconSearch size={18} />}
        value={filter}
        onChange={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <SiteChoice value={site} allowsAll />
    </>
  );
  return (
    <Page title={t('title')} actions={actions}>
      <RouteTabs
        tabs={[
          { route: '/items', label: t('open'), content: <List site={site} filter={filter} ended={false} /> },
          { route: '/items/ended', label: t('ended'), content: <List site={site} filter={filter} ended /> },
        ]}
      />
    </Page>
  );
}

function List({ filter, ...query }: { site?: string; ended: boolean; filter: string }): ReactNode {
  const t = useText();
  const items = useQuery(trpc.items.list.queryOptions(query));
  const [limit, setLimit] = useState(PAGE);
  const words = filter.toLowerCase().split(/\s+/);
  const matches = ({ title, owner, unconfirmed }: ItemView): boolean => {
    const text = [title, owner, ...unconfirmed].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return (
    <Loaded query={items}>
      {(all) => {
        const found = all.filter(matches);
        if (!all.length && query.ended) return <Empty icon={IconChecklist} title={t('noneEnded')} />;
        if (!all.length) return <Empty icon={IconChecklist} title={t('none')} description={t('noneDetail')} />;
        if (!found.length) return <Empty icon={IconSearch} title={t('noMatch')} />;
        const hasSites = all.some(({ site }) => site !== all[0]!.site);
        return (
          <Stack>
            <Rows>
              {found.slice(0, limit).map((item) => (
                <ItemRow key={item.id} item={item} showsSite={hasSites} />
              ))}
            </Rows>
            {found.length > limit && (
              <Button variant="default" mx="auto" onClick={() => setLimit(limit * 2)}>
                {t('more', { count: found.length - limit })}
              </Button>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}

function ItemRow({ item, showsSite }: { item: ItemView; showsSite: boolean }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const facts = [showsSite && item.site, common(item.topic), !item.ended_at && (item.owner ?? t('noOwner'))];
  return (
    <LinkRow
      href={`/items/${item.id}`}
      actions={
        !item.ended_at && (
          <Group gap={6}>
            <Marks item={item} />
          </Group>
        )
      }
    >
      <Text fw={550}>{item.title}</Text>
      <Unconfirmed titles={item.unconfirmed} />
      <Text size="sm" c="dimmed">
        {facts.filter(Boolean).join(' · ')}
        {(item.ended_at ?? item.due_date) && ' · '}
        {item.ended_at ? <Ending item={item} /> : <DueShift item={item} />}
      </Text>
    </LinkRow>
  );
}
