import { Button, Card, Group, List, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { IconClockPlay } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, type Outputs, trpc } from './api.ts';
import { defineMessages } from './i18n.ts';

const EVALUATION = 'transcript-evaluation';

const useText = defineMessages('hourly-evaluation', {
  en: {
    title: 'Hourly evaluation is off',
    why: 'Until it is on, nobody is told of the hazards and open work in a handover. Turning it on allows Shiftscribe to:',
    reads: 'read the transcripts of all sites on this computer, starting with the last 7 days',
    raises: 'put what it finds into Attention, every hour and after each recording',
    limit: 'It files no ticket and sends no message until a person approves it.',
    turnOn: 'Turn on hourly evaluation',
  },
  de: {
    title: 'Die stündliche Auswertung ist aus',
    why: 'Solange sie aus ist, erfährt niemand von Gefahren und offenen Arbeiten aus einer Übergabe. Mit dem Einschalten darf Shiftscribe:',
    reads: 'die Transkripte aller Standorte auf diesem Computer lesen, beginnend mit den letzten 7 Tagen',
    raises: 'Gefundenes unter „Zu prüfen“ vorlegen, stündlich und nach jeder Aufnahme',
    limit: 'Kein Ticket und keine Nachricht geht hinaus, bevor eine Person es freigibt.',
    turnOn: 'Stündliche Auswertung einschalten',
  },
});

/** The scheduled evaluations that are on and may read the site's transcripts. Undefined while loading. */
export function useEvaluations(): Outputs['flows']['list'] | undefined {
  return useQuery(trpc.flows.list.queryOptions()).data?.filter(
    ({ program, enabled, grants, schedule_config: schedule }) =>
      program === EVALUATION && enabled && grants.length > 0 && schedule?.payload.scope === 'account',
  );
}

async function turnOn(): Promise<void> {
  await api.flows.enable.mutate({ slug: EVALUATION, scope: 'account', grantAccountScope: true, site: '' });
  if ((await api.transcripts.unevaluated.query()).length) await api.runs.start.mutate({ flow: EVALUATION });
}

/** The one step that turns evaluation on, with what that grants. Once it is on, `children` are shown in its place. */
export function HourlyEvaluation({ children }: { children?: ReactNode }): ReactNode {
  const t = useText();
  const evaluations = useEvaluations();
  const { mutate, isPending } = useMutation({ mutationFn: turnOn });
  if (!evaluations) return null;
  if (evaluations.length) return children;
  return (
    <Card component="section" className="no-print">
      <Stack gap="xs" align="flex-start">
        <Group gap="xs" wrap="nowrap">
          <ThemeIcon variant="light" color="orange" size={32}>
            <IconClockPlay size={20} />
          </ThemeIcon>
          <Title order={2}>{t('title')}</Title>
        </Group>
        <Text>{t('why')}</Text>
        <List spacing={4}>
          <List.Item>{t('reads')}</List.Item>
          <List.Item>{t('raises')}</List.Item>
        </List>
        <Text c="dimmed">{t('limit')}</Text>
        <Button loading={isPending} onClick={() => mutate()}>
          {t('turnOn')}
        </Button>
      </Stack>
    </Card>
  );
}
