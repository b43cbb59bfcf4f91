import { Button, Menu } from '@mantine/core';
import { IconLogout, IconSwitchHorizontal, IconUserCircle } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { sendHeld } from '../attention/decisions.ts';
import { trpc } from '../shared/api.ts';
import { useText } from './messages.ts';
import { askForPin } from './pin-request.ts';
import { useDesk } from './use-desk.ts';

export function PersonSwitch(): ReactNode {
  const t = useText();
  const { data: people } = useQuery(trpc.people.list.queryOptions());
  const signOut = useMutation(trpc.people.signOut.mutationOptions());
  const person = useDesk()?.person;
  const icon = <IconUserCircle size={20} />;
  if (!people?.length) return null;
  if (!person) {
    return (
      <Button variant="subtle" color="gray" px="sm" leftSection={icon} onClick={() => askForPin('reviewer')}>
        {t('signIn')}
      </Button>
    );
  }
  return (
    <Menu position="bottom-end" onOpen={sendHeld}>
      <Menu.Target>
        <Button variant="light" px="sm" maw={240} leftSection={icon}>
          {person.name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item mih={42} leftSection={<IconSwitchHorizontal size={18} />} onClick={() => askForPin('reviewer')}>
          {t('switch')}
        </Menu.Item>
        <Menu.Item mih={42} leftSection={<IconLogout size={18} />} onClick={() => signOut.mutate()}>
          {t('signOut')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
