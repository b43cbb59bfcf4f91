import { List, Stack, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Outputs } from '../../shared/api.ts';
import { useFormat } from '../../shared/format.ts';
import { useRecordingText } from './recording-messages.ts';

export type Receipt = Outputs['custody']['erase'];

/** The erasure that has just been started. Its receipt has the ticket numbers and file names that the stored one lacks. */
export const useErasure = create<{ receipt?: Promise<Receipt> }>(() => ({}));

const COUNTS = ['identical_copies', 'findings', 'reports_changed', 'actions_withdrawn'] as const;

/** What an erasure takes, and what it cannot reach. The same before and after. */
export function ReceiptDetails({ receipt }: { receipt: Omit<Receipt, 'finished'> }): ReactNode {
  const t = useRecordingText();
  const format = useFormat();
  const counts = [[t('files'), receipt.artifacts.length], ...COUNTS.map((name) => [t(name), receipt[name]])];
  return (
    <>
      <Table fz="md" maw={580} withTableBorder data={{ body: counts.filter(([, count]) => count) }} />
      <Stack gap={4}>
        <Text fw={600}>{t('beyondReach')}</Text>
        {receipt.beyond_reach.length === 0 && <Text>{t('noCopies')}</Text>}
        <List spacing={4} style={{ overflowWrap: 'anywhere' }}>
          {receipt.beyond_reach.map(({ kind, where, at, detail }, index) => (
            <List.Item key={index}>
              {[t(kind, { where }), detail, at && format.dateTime(at)].filter(Boolean).join(' · ')}
            </List.Item>
          ))}
        </List>
      </Stack>
    </>
  );
}
