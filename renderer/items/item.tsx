import { Alert, Button, Grid, Group, Stack, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { ItemDetail } from '../../main/api/item-views.ts';
import { trpc } from '../shared/api.ts';
import { notifyDone } from '../shared/failures.ts';
import { useCommonText } from '../shared/messages.ts';
import { Page } from '../shared/page.tsx';
import { Row } from '../shared/section.tsx';
import { Loaded } from '../shared/states.tsx';
import { Assignment } from './assignment.tsx';
import { Comments } from './comments.tsx';
import { Evidence } from './evidence.tsx';
import { ItemLookalike } from './join.tsx';
import { Ending, Marks } from './marks.tsx';
import { useText } from './messages.ts';

/** What an item can be asking of a reviewer, most pressing first. One confirmation settles them all. */
const PROMPTS = {
  joined: { color: 'red', title: 'joinedTitle', detail: 'joinedDetail', button: 'sameMatter' },
  fixed: { color: 'green', title: 'fixedTitle', detail: 'fixedDetail', button: 'keepOpen' },
  unreviewed: { color: 'orange', title: 'unreviewedTitle', detail: 'unreviewedDetail', button: 'markReviewed' },
} as const;

export default function Item(): ReactNode {
  const t = useText();
  const { id = '' } = useParams();
  const query = useQuery(trpc.items.get.queryOptions({ id }));
  const item = query.error ? undefined : query.data;
  return (
    <Page
      title={item?.title ?? t('title')}
      back="/items"
      description={item && <Facts item={item} />}
      actions={item && <CloseOrReopen item={item} />}
    >
      <Loaded query={query}>
        {(loaded) => (
          <>
            <Prompt item={loaded} />
            <ItemLookalike item={loaded} />
            <Grid gap="xl">
              <Grid.Col span={{ base: 12, md: 8 }}>
                <Stack gap="lg">
                  <Evidence item={loaded} />
                  <Comments item={loaded} />
                </Stack>
              </Grid.Col>
              <Grid.Col span={{ base: 12, md: 4 }}>
                <Assignment key={[loaded.id, loaded.owner, loaded.due_date, loaded.due_shift].join()} item={loaded} />
              </Grid.Col>
            </Grid>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Facts({ item }: { item: ItemDetail }): ReactNode {
  const common = useCommonText();
  return (
    <Group gap={6} mt={2}>
      <Text span inherit mr={4}>
        {[item.site, common(item.topic)].filter(Boolean).join(' · ')}
        {item.ended_at && ' · '}
        <Ending item={item} />
      </Text>
      <Marks item={item} />
    </Group>
  );
}

function CloseOrReopen({ item: { id, state, unconfirmed } }: { item: ItemDetail }): ReactNode {
  const t = useText();
  const close = useMutation(trpc.items.close.mutationOptions({ onSuccess: () => notifyDone(t('closed')) }));
  const reopen = useMutation(trpc.items.reopen.mutationOptions());
  if (state === 'undecided') return null;
  return state === 'open' ? (
    <Button
      leftSection={<IconCheck size={18} />}
      disabled={unconfirmed.length > 0}
      loading={close.isPending}
      onClick={() => close.mutate({ id })}
    >
      {t('close')}
    </Button>
  ) : (
    <Button variant="default" loading={reopen.isPending} onClick={() => reopen.mutate({ id })}>
      {t('reopen')}
    </Button>
  );
}

function Prompt({ item }: { item: ItemDetail }): ReactNode {
  const t = useText();
  const confirm = useMutation(trpc.items.confirm.mutationOptions());
  if (item.state === 'undecided') return <Alert color="gray" role="status" title={t('inAttention')} />;
  const kind = item.unconfirmed.length ? 'joined' : item.closing_proposed ? 'fixed' : item.unreviewed && 'unreviewed';
  if (!kind) return null;
  const { color, title, detail, button } = PROMPTS[kind];
  const action = (
    <Button variant="default" loading={confirm.isPending} onClick={() => confirm.mutate({ id: item.id })}>
      {t(button)}
    </Button>
  );
  return (
    <Alert color={color} role="status" py="sm">
      <Row actions={action}>
        <Text fw={600}>{t(title)}</Text>
        {t(detail)}
      </Row>
    </Alert>
  );
}
