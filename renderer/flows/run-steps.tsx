import { Card, Loader, Text, Timeline } from '@mantine/core';
import { IconCheck, IconHourglass, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Outputs } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { RunProgress } from '../shared/run-progress.tsx';
import { useRunText } from './run-messages.ts';

type Run = Outputs['runs']['show'];
type StepKey = Parameters<ReturnType<typeof useRunText>>[0];

/** A step is known by its first word. Those that repeat, one for each transcript, become one line. */
function stepLines(steps: Run['steps']): { key: StepKey; name: string; count: number; at: string }[] {
  const groups = Map.groupBy(steps, ({ name, result }) =>
    name === 'store audio' && !result ? 'step store no' : `step ${name.split(' ')[0]}`,
  );
  return [...groups].map(([key, alike]) => {
    const { name, created_at } = alike.at(-1)!;
    return { key: key as StepKey, name, count: alike.length, at: created_at };
  });
}

export function RunSteps({ run: { steps, state, progress } }: { run: Run }): ReactNode {
  const t = useRunText();
  const format = useFormat();
  const lines = stepLines(steps);
  const bullets = { running: <Loader size={14} />, waiting: <IconHourglass size={14} /> };
  return (
    <Card>
      <Timeline active={lines.length - 1} color="green" bulletSize={24} lineWidth={2}>
        {lines.map(({ key, name, count, at }) => (
          <Timeline.Item key={key} bullet={<IconCheck size={14} />}>
            {t(key, { defaultValue: name })} {count > 1 && `(${count}×)`}
            <Text span size="sm" c="dimmed" ml="xs">
              {format.time(at)}
            </Text>
          </Timeline.Item>
        ))}
        {state !== 'succeeded' && (
          <Timeline.Item bullet={state === 'running' || state === 'waiting' ? bullets[state] : <IconX size={14} />}>
            {progress ? <RunProgress progress={progress} /> : <Text fw={600}>{t(state)}</Text>}
          </Timeline.Item>
        )}
      </Timeline>
    </Card>
  );
}
