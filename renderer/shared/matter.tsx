import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { IconRepeat } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { MatterView } from '../../main/api/item-views.ts';
import type { FindingView } from '../../main/api/views.ts';
import { OutcomeBadge } from './badges.tsx';
import { useFindingText } from './finding-messages.ts';
import { useFormat } from './format.ts';
import { transcriptRoute } from './links.ts';
import { LinkRow, Rows } from './section.tsx';

interface RepeatBadgeProps {
  matter?: Pick<MatterView, 'shifts' | 'ended_before'>;
  /** For a narrow row. */
  brief?: boolean;
}

/** Shows nothing for a matter that has come up for the first time. */
export function RepeatBadge({ matter, brief }: RepeatBadgeProps): ReactNode {
  const t = useFindingText();
  if (!matter || (matter.shifts < 2 && !matter.ended_before)) return null;
  return (
    <Badge color="orange" leftSection={<IconRepeat size={13} />}>
      {matter.shifts > 1 ? t(brief ? 'shiftsBrief' : 'shifts', { count: matter.shifts }) : t('back')}
    </Badge>
  );
}

/** Leads to the matter's item, where a mention can be split off. */
export function WrongJoinLink({ matter }: Pick<FindingView, 'matter'>): ReactNode {
  const t = useFindingText();
  if (!matter?.history.length) return null;
  return (
    <Anchor component={Link} href={`/items/${matter.item_id}`} size="sm" display="block" w="fit-content" py={6}>
      {t('wrongJoin')}
    </Anchor>
  );
}

/** Where else the same matter was mentioned, latest first, and what was decided then. */
export function MatterHistory({ matter }: Pick<FindingView, 'matter'>): ReactNode {
  const t = useFindingText();
  const format = useFormat();
  if (!matter?.history.length) return null;
  return (
    <Stack gap={6}>
      <Text size="sm" fw={600}>
        {t('before')}
      </Text>
      <Rows>
        {matter.history.toReversed().map(({ id, artifact_id, cues, title, shift, shift_date, outcome }) => (
          <LinkRow
            key={id}
            href={transcriptRoute(artifact_id, cues[0])}
            actions={outcome && <OutcomeBadge outcome={outcome} />}
          >
            <Text size="sm">{title}</Text>
            <Text size="xs" c="dimmed">
              {[format.shift({ shift: shift ?? '', shift_date }), outcome?.decided_by].filter(Boolean).join(' · ')}
            </Text>
          </LinkRow>
        ))}
        <MatterTicket ticket={matter.ticket} />
      </Rows>
      <WrongJoinLink matter={matter} />
    </Stack>
  );
}

export function MatterTicket({ ticket }: Pick<MatterView, 'ticket'>): ReactNode {
  const t = useFindingText();
  if (!ticket) return null;
  return (
    <Group gap="xs" fz="sm">
      {t('ticket')} <OutcomeBadge outcome={{ decision: ticket.state }} /> {ticket.detail}
    </Group>
  );
}
