import { Button, Group, Text } from '@mantine/core';
import { IconMapOff } from '@tabler/icons-react';
import { type ReactNode, Suspense, useDeferredValue } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { PersonSwitch } from '../people/person-switch.tsx';
import { RecordingMark } from '../recording/recording-mark.tsx';
import { Empty, Loading } from '../shared/states.tsx';
import { useDropAnywhere } from '../transcribe/drop-anywhere.ts';
import { CrashGuard } from './crash-guard.tsx';
import { useText } from './messages.ts';
import { Navigation } from './navigation.tsx';
import { Preferences } from './preferences.tsx';
import { ROUTES } from './routes.ts';
import classes from './shell.module.css';

export function Layout(): ReactNode {
  const t = useText();
  // The last screen stays while the next one loads. React would hold a fallback for 300 ms.
  const location = useDeferredValue(useLocation()[0]);
  useDropAnywhere();
  return (
    <div className={classes.layout}>
      <nav className={classes.navigation} aria-label={t('navigation')}>
        <Group gap="xs" h={56} px="sm" wrap="nowrap">
          <img src="/icon.svg" alt="" width={26} height={26} />
          <Text fw={650}>Shiftscribe</Text>
        </Group>
        <Navigation />
      </nav>
      <header className={classes.header}>
        <RecordingMark />
        <Group gap={4} ml="auto" wrap="nowrap">
          <Preferences />
          <PersonSwitch />
        </Group>
      </header>
      <Suspense fallback={<Loading />}>
        {/* Each section starts afresh: scrolled to the top, and past any crash. */}
        <main key={location.split('/')[1]} className={classes.main}>
          <CrashGuard>
            <Switch location={location}>
              {Object.entries(ROUTES).map(([path, Screen]) => (
                <Route key={path} path={path}>
                  <Screen />
                </Route>
              ))}
              <Route>
                <Empty icon={IconMapOff} title={t('notFound')}>
                  <Button component={Link} href="/" variant="default">
                    {t('home')}
                  </Button>
                </Empty>
              </Route>
            </Switch>
          </CrashGuard>
        </main>
      </Suspense>
    </div>
  );
}
