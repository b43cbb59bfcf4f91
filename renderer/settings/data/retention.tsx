import { Alert, Button, NativeSelect, SimpleGrid, Text } from '@mantine/core';
import { IconClockExclamation } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, trpc } from '../../shared/api.ts';
import { Dialog } from '../../shared/dialog.tsx';
import { useFormat } from '../../shared/format.ts';
import { Row, Section } from '../../shared/section.tsx';
import { useChangeSettings, useSettings } from '../use-settings.ts';
import { useText } from './messages.ts';

/** The periods that are offered, in days. Null keeps until erased. */
const PERIODS = {
  audio_retention_days: [3, 7, 30, 90, 365, null],
  transcript_retention_days: [30, 90, 180, 365, 730, 1825, null],
  report_retention_days: [30, 90, 180, 365, 730, 1825, null],
  backup_retention_days: [3, 7, 14, 30, 90],
};

type Period = keyof typeof PERIODS;

export function usePeriodWords(): (days: number | null) => string {
  const t = useText();
  return (days) => {
    if (days === null) return t('forever');
    return days % 365 ? t('days', { count: days }) : t('years', { count: days / 365 });
  };
}

/** `nothingStored`: a shorter period removes nothing, and so needs no confirming. */
export function Retention({ nothingStored = false }: { nothingStored?: boolean }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { data: status, dataUpdatedAt: now } = useQuery(trpc.custody.status.queryOptions());
  const confirmClock = useMutation(trpc.custody.confirmClock.mutationOptions());
  // Audio that was kept before still has its period, so that one is hidden only where there can be none.
  const hasAudio = useSettings().store_audio || !nothingStored;
  const names = (Object.keys(PERIODS) as Period[]).slice(hasAudio ? 0 : 1);
  return (
    <Section title={t('retention')} description={t('retentionDetail')}>
      <SimpleGrid cols={names.length}>
        {names.map((name) => (
          <PeriodField key={name} name={name} asksFirst={!nothingStored} />
        ))}
      </SimpleGrid>
      {!!status?.overdue && <Text c="dimmed">{t('overdue', { count: status.overdue })}</Text>}
      {status?.clock_doubted_since && (
        <Alert color="orange" icon={<IconClockExclamation />}>
          <Row
            actions={
              <Button variant="default" onClick={() => confirmClock.mutate()}>
                {t('clockRight')}
              </Button>
            }
          >
            {t('clock', { date: format.date(now) })}
          </Row>
        </Alert>
      )}
    </Section>
  );
}

function PeriodField({ name, asksFirst }: { name: Period; asksFirst: boolean }): ReactNode {
  const t = useText();
  const wordsFor = usePeriodWords();
  const change = useChangeSettings();
  const current = useSettings()[name];
  const [shorter, setShorter] = useState<number>();
  const choose = (days: number | null): void => {
    if (asksFirst && days && days < (current ?? Infinity)) setShorter(days);
    else change({ [name]: days });
  };
  const periods = [...new Set([...PERIODS[name], current])].sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
  return (
    <>
      <NativeSelect
        label={t(name)}
        data={periods.map((days) => ({ value: String(days ?? ''), label: wordsFor(days) }))}
        value={current ?? ''}
        onChange={({ target }) => choose(Number(target.value) || null)}
      />
      {shorter && (
        <Dialog
          title={t('retention')}
          confirm={t('shorten', { period: wordsFor(shorter) })}
          dangerous
          onConfirm={() => api.settings.change.mutate({ [name]: shorter })}
          onClose={() => setShorter(undefined)}
        >
          {t('shortenDetail', { what: t(name), period: wordsFor(shorter) })}
        </Dialog>
      )}
    </>
  );
}
