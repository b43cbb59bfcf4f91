import { Badge } from '@mantine/core';
import { IconAlertTriangleFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FindingView } from '../../main/api/views.ts';
import { useCommonText } from './messages.ts';

export const TOPICS: FindingView['topic'][] = [
  'safety',
  'equipment',
  'quality',
  'inventory',
  'logistics',
  'process',
  'staffing',
  'other',
];

const OUTCOME_COLORS = {
  pending: 'orange',
  accepted: 'green',
  approved: 'green',
  answered: 'green',
  dismissed: 'gray',
  declined: 'gray',
  cancelled: 'gray',
  expired: 'orange',
  waiting: 'blue',
  sending: 'blue',
  stale: 'orange',
  unknown: 'orange',
  refused: 'red',
  sent: 'green',
  withdrawn: 'gray',
};

interface OutcomeLike {
  decision: keyof typeof OUTCOME_COLORS;
  delivery?: { state: keyof typeof OUTCOME_COLORS };
}

/** Red is kept for hazards, so every other topic is grey. */
export function TopicBadge({ topic }: { topic: FindingView['topic'] }): ReactNode {
  const t = useCommonText();
  const isHazard = topic === 'safety';
  return (
    <Badge color={isHazard ? 'red' : 'gray'} leftSection={isHazard && <IconAlertTriangleFilled size={13} />}>
      {t(topic)}
    </Badge>
  );
}

export function ClassBadge({ class: findingClass }: { class: FindingView['class'] }): ReactNode {
  const t = useCommonText();
  return <Badge color={findingClass === 'action' ? 'indigo' : 'gray'}>{t(findingClass)}</Badge>;
}

/** The decision or, for an approved action, how far its delivery has come. */
export function OutcomeBadge({ outcome }: { outcome: OutcomeLike }): ReactNode {
  const t = useCommonText();
  const state = outcome.delivery?.state ?? outcome.decision;
  return <Badge color={OUTCOME_COLORS[state]}>{t(state)}</Badge>;
}
