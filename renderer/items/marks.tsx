import { Badge, Text } from '@mantine/core';
import { IconAlertTriangleFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ItemView } from '../../main/api/item-views.ts';
import { useFormat } from '../shared/format.ts';
import { RepeatBadge } from '../shared/matter.tsx';
import { useText } from './messages.ts';

type Marked = Pick<ItemView, 'risk' | 'unreviewed' | 'shifts' | 'closing_proposed'>;

/** The badges that an item has in the list, on its own page and on the sheet. */
export function Marks({ item: { risk, unreviewed, shifts, closing_proposed } }: { item: Marked }): ReactNode {
  const t = useText();
  return (
    <>
      {risk && (
        <Badge color="red" leftSection={<IconAlertTriangleFilled size={13} />}>
          {t(risk)}
        </Badge>
      )}
      {unreviewed && <Badge color="orange">{t('unreviewed')}</Badge>}
      <RepeatBadge matter={{ shifts }} />
      {closing_proposed && <Badge color="green">{t('saidFixed')}</Badge>}
    </>
  );
}

export function DueShift({ item }: { item: Pick<ItemView, 'due_date' | 'due_shift' | 'overdue'> }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (!item.due_date) return null;
  const shift = [format.day(item.due_date), item.due_shift].filter(Boolean).join(', ');
  return (
    <Text
      span
      inherit
      c={item.overdue ? 'var(--mantine-color-orange-text)' : undefined}
      fw={item.overdue ? 550 : undefined}
    >
      {t(item.overdue ? 'overdue' : 'due', { shift })}
    </Text>
  );
}

export function Ending({ item }: { item: Pick<ItemView, 'state' | 'ended_at' | 'ended_by'> }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (!item.ended_at) return null;
  return t(item.state === 'closed' ? 'closedBy' : 'dismissedBy', {
    name: item.ended_by,
    time: format.dateTime(item.ended_at),
  });
}

/** Joined hazards are named wherever their item is, until someone has confirmed that they are the same. */
export function Unconfirmed({ titles }: { titles: string[] }): ReactNode {
  const t = useText();
  return [...new Set(titles)].map((title) => (
    <Text key={title} size="sm" c="var(--mantine-color-red-text)">
      {t('unconfirmed', { title })}
    </Text>
  ));
}
