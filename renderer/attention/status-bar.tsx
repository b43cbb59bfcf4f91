import { Button, Group, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { OutcomeBadge } from '../shared/badges.tsx';
import classes from './attention.module.css';
import { UNDO_MILLISECONDS, useHeld } from './decisions.ts';
import { useText } from './messages.ts';
import { KeyHint } from './pane.tsx';

/** The decision that can still be undone; after that, what became of the last one, with the other system's answer. */
export function StatusBar({ onUndo }: { onUndo: () => void }): ReactNode {
  const t = useText();
  const held = useHeld((state) => state.held.at(-1));
  const last = useQuery(trpc.attention.history.queryOptions({ limit: 1 })).data?.items[0];
  const [first, ...others] = held ?? [];
  return (
    <Group className={classes.status} role="status" gap="xs" wrap="nowrap" data-held={held && true}>
      {first ? (
        <>
          <span
            key={first.row.key}
            className={classes.countdown}
            style={{ animationDuration: `${UNDO_MILLISECONDS}ms` }}
          />
          <Text size="sm" truncate>
            <b>{t(`${first.verb}Done`)}:</b> {first.row.title}
          </Text>
          <Text size="sm" flex="1 0 auto">
            {others.length > 0 && t('andMore', { count: others.length })}
          </Text>
          <Button
            variant="subtle"
            flex="none"
            leftSection={<IconArrowBackUp size={18} />}
            rightSection={<KeyHint>Z</KeyHint>}
            onClick={onUndo}
          >
            {t('undo')}
          </Button>
        </>
      ) : last ? (
        <>
          <Text size="sm" c="dimmed" flex="none">
            {t('last')}
          </Text>
          <OutcomeBadge outcome={last} />
          <Text size="sm" c="dimmed" truncate>
            {last.title}
          </Text>
          <Text size="sm" truncate flex="none" maw="40%">
            {last.delivery?.state === 'sent' && last.delivery.detail && t('answered', { answer: last.delivery.detail })}
          </Text>
        </>
      ) : (
        <Text size="sm" c="dimmed" truncate>
          {t('hint')}
        </Text>
      )}
    </Group>
  );
}
