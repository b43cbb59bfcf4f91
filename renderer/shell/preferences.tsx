import { ActionIcon, Button, useComputedColorScheme } from '@mantine/core';
import { IconLanguage, IconMoon, IconSun } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { useLanguage } from '../shared/i18n.ts';
import { useText } from './messages.ts';

const LANGUAGE_NAMES = { en: 'English', de: 'Deutsch' };

/** Each is one click away, since the next person at the workstation may want the other. */
export function Preferences(): ReactNode {
  const t = useText();
  const { mutate: prefer } = useMutation(trpc.settings.prefer.mutationOptions());
  const language = useLanguage() === 'de' ? 'en' : 'de';
  const theme = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <>
      <Button
        variant="subtle"
        color="gray"
        px="sm"
        lang={language}
        leftSection={<IconLanguage size={18} />}
        onClick={() => prefer({ language })}
      >
        {LANGUAGE_NAMES[language]}
      </Button>
      <ActionIcon aria-label={t(theme)} title={t(theme)} onClick={() => prefer({ theme })}>
        {theme === 'dark' ? <IconMoon size={20} /> : <IconSun size={20} />}
      </ActionIcon>
    </>
  );
}
