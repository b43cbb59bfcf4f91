import type { ReactNode } from 'react';
import { Page } from '../shared/page.tsx';
import { RouteTabs } from '../shared/tabs.tsx';
import { useAgentText } from './agent-messages.ts';
import { Agents } from './agents.tsx';
import { Grants } from './grants.tsx';
import { useText } from './messages.ts';
import { Rules } from './rules.tsx';
import { Servers } from './servers.tsx';
import { Tickets } from './tickets.tsx';

export default function Tools(): ReactNode {
  const t = useText();
  const agentText = useAgentText();
  const permissions = (
    <>
      <Grants />
      <Rules />
    </>
  );
  return (
    <Page title={t('title')} description={t('description')}>
      <RouteTabs
        tabs={[
          {
            route: '/tools',
            label: t('servers'),
            content: (
              <>
                <Tickets />
                <Servers />
              </>
            ),
          },
          { route: '/tools/permissions', label: t('permissions'), content: permissions },
          { route: '/tools/agents', label: agentText('title'), content: <Agents /> },
        ]}
      />
    </Page>
  );
}
