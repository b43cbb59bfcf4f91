import { ActionIcon, Group, Kbd, Popover, Stack, Text } from '@mantine/core';
import { useDisclosure, useWindowEvent } from '@mantine/hooks';
import { IconKeyboard } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useText } from './messages.ts';

const SHORTCUTS = {
  keyMove: ['↑', '↓'],
  keyYes: ['A'],
  keyNo: ['D'],
  undo: ['Z'],
  keyPlay: ['P'],
  openTranscript: ['O'],
  keyEdit: ['E'],
  keyTick: ['X'],
  keyTickAll: ['Ctrl', 'A'],
};

export function Shortcuts(): ReactNode {
  const t = useText();
  const [opened, { toggle, close }] = useDisclosure();
  // By the character, since its key differs between keyboards.
  useWindowEvent(
    'keydown',
    ({ key, target }) => key === '?' && !(target as Element).matches('input, textarea') && toggle(),
  );
  return (
    <Popover opened={opened} onDismiss={close} position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon aria-label={t('shortcuts')} title={t('shortcuts')} onClick={toggle}>
          <IconKeyboard size={22} stroke={1.6} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap={8}>
          {Object.entries(SHORTCUTS).map(([name, keys]) => (
            <Group key={name} gap={4}>
              <Text size="sm" flex={1} mr="lg">
                {t(name as keyof typeof SHORTCUTS)}
              </Text>
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </Group>
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
