import { Button } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Empty } from '../shared/states.tsx';
import { useText } from './messages.ts';
import { askForPin } from './pin-request.ts';
import { useDesk } from './use-desk.ts';

/** Around whatever makes an administrator's query. */
export function AdministratorsOnly({ children }: { children: ReactNode }): ReactNode {
  const t = useText();
  const desk = useDesk();
  if (!desk) return null;
  if (desk.may_administer) return children;
  return (
    <Empty icon={IconLock} title={t('locked')}>
      <Button onClick={() => askForPin('administrator')}>{t('signIn')}</Button>
    </Empty>
  );
}
