import { NativeSelect, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../shared/api.ts';
import { LOCAL_ZONE, ScheduleWords } from '../schedule-words.tsx';
import { useText } from './messages.ts';
import type { FlowFormState } from './values.ts';

/** `M` and `H` stand for the chosen time of day. */
const PATTERNS = {
  never: '',
  quarterly: '*/15 * * * *',
  hourly: '0 * * * *',
  daily: 'M H * * *',
  weekdays: 'M H * * 1-5',
};
type Rhythm = keyof typeof PATTERNS | 'custom';
const RHYTHMS = [...Object.keys(PATTERNS), 'custom'] as Rhythm[];

function read(expr: string, timezone: string): { rhythm: Rhythm; time: string } {
  const [start, minute = '0', hour = '6'] = /^(\d+) (\d+)/.exec(expr) ?? [];
  const pattern = start && timezone === LOCAL_ZONE ? expr.replace(start, 'M H') : expr;
  const rhythm = RHYTHMS.find((known) => known !== 'custom' && PATTERNS[known] === pattern) ?? 'custom';
  return { rhythm, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` };
}

export function ScheduleFields({ form, required }: { form: FlowFormState; required: boolean }): ReactNode {
  const t = useText();
  const { expr, timezone } = form.values;
  const [{ rhythm, time }, setChoice] = useState(() => read(expr, timezone));
  const { data: nextTimes } = useQuery(trpc.flows.nextTimes.queryOptions({ expr, timezone }));

  const choose = (choice: { rhythm: Rhythm; time: string }): void => {
    setChoice(choice);
    if (choice.rhythm === 'custom') return;
    const [hour = 0, minute = 0] = choice.time.split(':').map(Number);
    form.setValues({ expr: PATTERNS[choice.rhythm].replace('M H', `${minute} ${hour}`), timezone: LOCAL_ZONE });
  };

  return (
    <>
      <SimpleGrid cols={3}>
        <NativeSelect
          label={t('howOften')}
          data={RHYTHMS.slice(required ? 1 : 0).map((value) => ({ value, label: t(value) }))}
          value={rhythm}
          onChange={({ target }) => choose({ rhythm: target.value as Rhythm, time })}
        />
        {(rhythm === 'daily' || rhythm === 'weekdays') && (
          <TextInput
            type="time"
            label={t('time')}
            required
            value={time}
            onChange={({ target }) => choose({ rhythm, time: target.value })}
          />
        )}
        {rhythm === 'custom' && (
          <>
            <TextInput label={t('expression')} required maxLength={200} {...form.getInputProps('expr')} />
            <TextInput label={t('timezone')} required {...form.getInputProps('timezone')} />
          </>
        )}
      </SimpleGrid>
      {expr && (
        <Text role="status" mih="1lh" c={nextTimes?.length ? 'dimmed' : 'var(--mantine-color-error)'}>
          {nextTimes &&
            (nextTimes.length ? (
              <ScheduleWords expr={expr} timezone={timezone} nextTimes={nextTimes} />
            ) : (
              t('unreadable')
            ))}
        </Text>
      )}
    </>
  );
}
