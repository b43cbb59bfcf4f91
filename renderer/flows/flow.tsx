import { IconRoute } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { trpc } from '../shared/api.ts';
import { Page } from '../shared/page.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { RouteTabs } from '../shared/tabs.tsx';
import { FlowControls, FlowWarnings } from './flow-controls.tsx';
import { useFlowName } from './flow-words.ts';
import { FlowForm } from './form/flow-form.tsx';
import { useText } from './messages.ts';
import { RunList } from './run-list.tsx';

export default function FlowScreen(): ReactNode {
  const t = useText();
  const nameOf = useFlowName();
  const { slug } = useParams<{ slug: string }>();
  const query = useQuery(trpc.flows.list.queryOptions());
  const flow = query.data?.find((listed) => listed.slug === slug);
  if (!flow) {
    return (
      <Page title={t('title')} back="/flows">
        <Loaded query={query}>{() => !query.isFetching && <Empty icon={IconRoute} title={t('notFound')} />}</Loaded>
      </Page>
    );
  }
  // The form starts again from what is stored whenever that changes, so that it cannot save over a newer grant.
  const stored = JSON.stringify({
    ...flow,
    enabled: null,
    next_times: null,
    next_due_at: null,
    next_window_from: null,
  });
  return (
    <Page
      title={nameOf(flow.name)}
      description={t(`${flow.program}Does`)}
      back="/flows"
      actions={<FlowControls flow={flow} />}
    >
      <FlowWarnings flow={flow} />
      <RouteTabs
        tabs={[
          { route: `/flows/${slug}`, label: t('runs'), content: <RunList flow={slug} /> },
          { route: `/flows/${slug}/settings`, label: t('settings'), content: <FlowForm key={stored} flow={flow} /> },
        ]}
      />
    </Page>
  );
}
