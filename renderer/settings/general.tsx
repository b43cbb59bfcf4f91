import { Code, NativeSelect, SimpleGrid, Switch, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { DesktopBridge } from '../../preload/bridge.ts';
import { type Inputs, trpc } from '../shared/api.ts';
import { Section } from '../shared/section.tsx';
import { useText } from './messages.ts';
import { useSettings } from './use-settings.ts';

export function General(): ReactNode {
  const t = useText();
  const settings = useSettings();
  const { data: about } = useQuery(trpc.app.about.queryOptions());
  const prefer = useMutation(trpc.settings.prefer.mutationOptions());
  const choices = { language: { en: 'English', de: 'Deutsch' }, theme: { light: t('light'), dark: t('dark') } };
  return (
    <>
      <Section title={t('appearance')}>
        <SimpleGrid cols={3}>
          {(['language', 'theme'] as const).map((name) => (
            <NativeSelect
              key={name}
              label={t(name)}
              data={Object.entries({ '': t('system'), ...choices[name] }).map(([value, label]) => ({ value, label }))}
              value={settings[name] ?? ''}
              onChange={({ target }) => prefer.mutate({ [name]: target.value || null } as Inputs['settings']['prefer'])}
            />
          ))}
        </SimpleGrid>
      </Section>
      <Section title={t('workstation')}>
        <StartAtLogin />
        <Text c="dimmed">
          {t('version', about)} <Code c="var(--mantine-color-text)">{about?.data_folder}</Code>
        </Text>
      </Section>
    </>
  );
}

/** Only the desktop app can. */
export function StartAtLogin(): ReactNode {
  return window.shiftscribe && <LoginSwitch desktop={window.shiftscribe} />;
}

function LoginSwitch({ desktop }: { desktop: DesktopBridge }): ReactNode {
  const t = useText();
  const { data: starts = false } = useQuery({ queryKey: ['starts at login'], queryFn: () => desktop.startsAtLogin() });
  const toggle = useMutation({ mutationFn: () => desktop.setStartsAtLogin(!starts) });
  return (
    <Switch label={t('atLogin')} description={t('atLoginDetail')} checked={starts} onChange={() => toggle.mutate()} />
  );
}
