import { MantineProvider } from '@mantine/core';
import { useColorScheme, useMediaQuery } from '@mantine/hooks';
import { Notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { trpc } from '../shared/api.ts';
import { setLanguage } from '../shared/i18n.ts';
import { Connection } from './connection.tsx';
import { Layout } from './layout.tsx';
import { cssVariables, theme } from './theme.ts';

export function App(): ReactNode {
  const { data: settings, isPending } = useQuery(trpc.settings.get.queryOptions());
  const systemScheme = useColorScheme(undefined, { getInitialValueInEffect: false });
  const printing = useMediaQuery('print');
  useEffect(() => setLanguage(settings?.language), [settings?.language]);

  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      forceColorScheme={printing ? 'light' : (settings?.theme ?? systemScheme)}
    >
      <Notifications position="bottom-right" limit={4} className="no-print" />
      <Connection />
      <Router hook={useHashLocation}>{!isPending && <Layout />}</Router>
    </MantineProvider>
  );
}
