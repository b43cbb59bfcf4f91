import { Button, Checkbox, Group, Table, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconDownload } from '@tabler/icons-react';
import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../shared/api.ts';
import { useFormat } from '../../shared/format.ts';
import { saveAs } from '../../shared/links.ts';
import { Section } from '../../shared/section.tsx';
import { ShowMore } from '../../shared/show-more.tsx';
import { Loaded } from '../../shared/states.tsx';
import { useText } from './messages.ts';

type Event = Parameters<ReturnType<typeof useText>>[0];

/** Local midnight, for a date field's value. */
function midnight(date: string, daysLater = 0): string | undefined {
  if (!date) return undefined;
  const time = new Date(`${date}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return time.toISOString();
}

export function AuditTrail(): ReactNode {
  const t = useText();
  const format = useFormat();
  const form = useForm({ initialValues: { since: '', until: '', tool_calls: false } });
  const filter = { ...form.values, since: midnight(form.values.since), until: midnight(form.values.until, 1) };
  const query = useInfiniteQuery(
    trpc.audit.list.infiniteQueryOptions(filter, { getNextPageParam: (page) => page.next_cursor }),
  );
  const csv = useMutation(trpc.audit.csv.mutationOptions({ onSuccess: (text) => saveAs('audit-trail.csv', text) }));
  const actions = (
    <Button
      variant="default"
      leftSection={<IconDownload size={18} />}
      loading={csv.isPending}
      onClick={() => csv.mutate(filter)}
    >
      {t('csv')}
    </Button>
  );
  return (
    <Section title={t('title')} description={t('description')} actions={actions}>
      <Group align="end">
        {(['since', 'until'] as const).map((name) => (
          <TextInput key={name} type="date" max="9999-01-01" label={t(name)} {...form.getInputProps(name)} />
        ))}
        <Checkbox mb={9} label={t('toolCalls')} {...form.getInputProps('tool_calls', { type: 'checkbox' })} />
      </Group>
      <Loaded query={query}>
        {({ pages }) => {
          const body = pages
            .flatMap(({ items }) => items)
            .map(({ at, actor, event, about, subject }) => [
              <Text key="at" inherit textWrap="nowrap">
                {format.dateTime(at)}
              </Text>,
              actor,
              t(event as Event),
              <Text key="about" inherit lineClamp={2} maw={380} style={{ overflowWrap: 'anywhere' }}>
                {about ?? subject}
              </Text>,
            ]);
          const head = [t('when'), t('who'), t('what'), t('about')];
          return body.length ? <Table data={{ head, body }} /> : <Text c="dimmed">{t('none')}</Text>;
        }}
      </Loaded>
      <ShowMore query={query} />
    </Section>
  );
}
