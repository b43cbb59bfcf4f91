import { Autocomplete, Button, Card, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ItemDetail } from '../../main/api/item-views.ts';
import { trpc } from '../shared/api.ts';
import { OutcomeBadge } from '../shared/badges.tsx';
import { notifyDone } from '../shared/failures.ts';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';

/** Who does it, by when, and under which ticket. */
export function Assignment({ item }: { item: ItemDetail }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const site = useQuery(trpc.settings.get.queryOptions()).data?.sites.find(({ name }) => name === item.site);
  const assign = useMutation(trpc.items.assign.mutationOptions({ onSuccess: () => notifyDone(t('saved')) }));
  const form = useForm({
    initialValues: { owner: item.owner ?? '', date: item.due_date ?? '', shift: item.due_shift ?? '' },
  });
  const submit = form.onSubmit(({ owner, date, shift }) =>
    assign.mutate({
      id: item.id,
      owner: owner.trim() || null,
      due_date: date || null,
      due_shift: shift.trim() || null,
    }),
  );
  return (
    <Stack>
      <Card padding="md">
        <form onSubmit={submit}>
          <Stack gap="sm">
            <TextInput label={t('owner')} maxLength={128} {...form.getInputProps('owner')} />
            <TextInput label={t('dueDate')} type="date" {...form.getInputProps('date')} />
            <Autocomplete
              label={t('dueShift')}
              data={[...new Set(site?.shifts.map(({ name }) => name))]}
              filter={({ options }) => options}
              {...form.getInputProps('shift')}
            />
            {form.isDirty() && (
              <Button type="submit" loading={assign.isPending}>
                {common('save')}
              </Button>
            )}
          </Stack>
        </form>
      </Card>
      {item.ticket && (
        <Card padding="md">
          <Group justify="space-between">
            <Text fw={550}>{t('ticket')}</Text>
            <OutcomeBadge outcome={{ decision: item.ticket.state }} />
          </Group>
          <Text size="sm" mt={4} style={{ overflowWrap: 'anywhere' }}>
            {item.ticket.detail}
          </Text>
        </Card>
      )}
    </Stack>
  );
}
