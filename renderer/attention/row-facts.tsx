import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFlowName } from '../flows/flow-words.ts';
import { ClassBadge, OutcomeBadge, TopicBadge } from '../shared/badges.tsx';
import { EvaluationBadge } from '../shared/evaluation-state.tsx';
import { useFormat } from '../shared/format.ts';
import { RepeatBadge } from '../shared/matter.tsx';
import { useText } from './messages.ts';
import { labelsOf, type Row } from './rows.ts';

/** What kind of row it is, its topic, and where it comes from, on one line. */
export function RowFacts({ row, brief }: { row: Row; brief?: boolean }): ReactNode {
  const format = useFormat();
  const flowName = useFlowName();
  const { site, shift, shift_date } = labelsOf(row);
  const from = format.shift(brief ? { site, shift } : { site, shift, shift_date });
  return (
    <Group gap={6} wrap={brief ? 'nowrap' : 'wrap'} style={{ overflow: 'hidden' }}>
      {row.finding && <TopicBadge topic={row.finding.topic} />}
      {!brief && row.kind === 'suggestion' && row.finding && <ClassBadge class={row.finding.class} />}
      <KindBadge row={row} />
      <RepeatBadge matter={row.finding?.matter} brief={brief} />
      <Text size="xs" c="dimmed" truncate ml={2}>
        {from || ('asked_by' in row.entry && flowName(row.entry.asked_by))}
      </Text>
    </Group>
  );
}

function KindBadge({ row }: { row: Row }): ReactNode {
  const t = useText();
  switch (row.kind) {
    case 'suggestion':
      return null;
    case 'approval':
    case 'question':
      return <Badge color="indigo">{t(row.kind)}</Badge>;
    case 'failure':
      return <Badge color="red">{t('failure')}</Badge>;
    case 'expired': {
      const count = row.entry.type === 'question' ? row.entry.items.length : 1;
      return <Badge color="orange">{t('expired', { count: count || 1 })}</Badge>;
    }
    case 'delivery':
      return <OutcomeBadge outcome={{ decision: row.entry.state }} />;
    case 'unevaluated':
      return <EvaluationBadge state={row.entry.evaluation} />;
  }
}
