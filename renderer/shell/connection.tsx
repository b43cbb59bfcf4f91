import { Alert } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconPlugConnectedX } from '@tabler/icons-react';
import { useSubscription } from '@trpc/tanstack-react-query';
import type { ReactNode } from 'react';
import { refresh, trpc } from '../shared/api.ts';
import { useText } from './messages.ts';
import classes from './shell.module.css';

/** Keeps every screen current, and says so when it cannot. */
export function Connection(): ReactNode {
  const t = useText();
  const { status } = useSubscription(trpc.app.changes.subscriptionOptions(undefined, { onData: () => void refresh() }));
  const [lost] = useDebouncedValue(status !== 'pending', 1500);
  if (!lost || status === 'pending') return null;
  return (
    <Alert className={classes.banner} color="red" variant="filled" icon={<IconPlugConnectedX />} title={t('lost')}>
      {t('lostDetail')}
    </Alert>
  );
}
