import { Group, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { RowFacts } from '../attention/row-facts.tsx';
import { isOnItsWay, useRows } from '../attention/rows.ts';
import { showRow } from '../attention/view.ts';
import { LinkRow, Rows, Section } from '../shared/section.tsx';
import { Loaded } from '../shared/states.tsx';
import { useText } from './messages.ts';

const SHOWN = 3;

export function NeedsAttention(): ReactNode {
  const t = useText();
  const rows = useRows();
  const { open = [], waiting = [] } = Object.groupBy(rows.data ?? [], (row) => (isOnItsWay(row) ? 'waiting' : 'open'));
  return (
    <Section title={t('attention')}>
      <Loaded query={rows}>
        {() => (
          <Rows>
            {open.slice(0, SHOWN).map((row) => (
              <LinkRow key={row.key} href="/attention" onClick={() => showRow(row.key)}>
                <Text fw={550} truncate mb={4}>
                  {row.title}
                </Text>
                <RowFacts row={row} brief />
              </LinkRow>
            ))}
            {!open.length && (
              <Group gap="xs" c="dimmed">
                <IconCircleCheck size={20} />
                {t('nothing')}
              </Group>
            )}
            {open.length > SHOWN && <LinkRow href="/attention">{t('showAll', { count: open.length })}</LinkRow>}
            {waiting.length > 0 && (
              <LinkRow href="/attention/waiting">{t('waiting', { count: waiting.length })}</LinkRow>
            )}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
