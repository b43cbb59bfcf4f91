import { Alert, Badge, Button, Group, Stack } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Outputs, trpc } from './api.ts';
import { HourlyEvaluation } from './hourly-evaluation.tsx';
import { useCommonText } from './messages.ts';

type State = Outputs['transcripts']['get']['evaluation'];

/** Shows nothing for a transcript that has been evaluated. */
export function EvaluationBadge({ state }: { state: State }): ReactNode {
  const t = useCommonText();
  return state !== 'evaluated' && <Badge color={state === 'due' ? 'blue' : 'orange'}>{t(state)}</Badge>;
}

/** Why nobody will hear of what is in a transcript, and the step that mends it. */
export function EvaluationWarning({ id, state }: { id: string; state: State }): ReactNode {
  const t = useCommonText();
  const evaluate = useMutation(trpc.transcripts.evaluate.mutationOptions());
  if (state !== 'uncovered' && state !== 'unreadable') return null;
  return (
    <HourlyEvaluation>
      <Alert color="orange" role="status" icon={<IconAlertTriangle />} title={t(state)} className="no-print">
        <Stack gap="sm" align="flex-start">
          {t(`${state}Detail`)}
          <Group gap="xs">
            <Button loading={evaluate.isPending} onClick={() => evaluate.mutate({ id })}>
              {t('evaluateNow')}
            </Button>
            {evaluate.isError && (
              <Button component={Link} href="/flows" variant="default">
                {t('openFlows')}
              </Button>
            )}
          </Group>
        </Stack>
      </Alert>
    </HourlyEvaluation>
  );
}
