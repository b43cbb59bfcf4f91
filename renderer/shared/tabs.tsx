import { Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';

interface RouteTab {
  route: string;
  label: string;
  content: ReactNode;
}

/** Tabs that each have an address. Only the open one is mounted, and the first is open unless another's route matches. */
export function RouteTabs({ tabs }: { tabs: RouteTab[] }): ReactNode {
  const [location, navigate] = useLocation();
  const open = tabs.find(({ route }) => route === location) ?? tabs[0];
  return (
    <Tabs value={open?.route} onChange={(route) => route && navigate(route)} keepMounted={false} color="indigo.5">
      <Tabs.List mb="lg" className="no-print">
        {tabs.map(({ route, label }) => (
          <Tabs.Tab key={route} value={route} mih={44} fz="md" fw={500}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ route, content }) => (
        <Tabs.Panel key={route} value={route}>
          <Stack gap="xl">{content}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
