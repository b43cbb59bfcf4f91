import { MantineProvider } from '@mantine/core';
import { useColorScheme, useMediaQuery } from '@mantine/hooks';
import { Notifications } from '@mantine/notifications';
import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { PinPrompt } from '../people/pin-prompt.tsx';
import { trpc } from '../shared/api.ts';
import { setLanguage } from '../shared/i18n.ts';
import { Connection } from './connection.tsx';
import { Layout } from './layout.tsx';
import { cssVariables, theme } from './theme.ts';

const FirstRun = lazy(() => import('../first-run/first-run.tsx'));

export function App(): ReactNode {
  const { data: settings, isPending } = useQuery(trpc.settings.get.queryOptions());
  const firstRun = useQuery(trpc.firstRun.isDue.queryOptions());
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
      <Router hook={useHashLocation}>
        <Suspense>{!isPending && !firstRun.isPending && (firstRun.data ? <FirstRun /> : <Layout />)}</Suspense>
      </Router>
      <PinPrompt />
    </MantineProvider>
  );
}
