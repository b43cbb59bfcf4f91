import { Anchor, Button, Menu, Stack, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { trpc } from '../shared/api.ts';
import { Page } from '../shared/page.tsx';
import { Row, Rows, Section } from '../shared/section.tsx';
import { Loaded } from '../shared/states.tsx';
import { FlowControls, FlowWarnings } from './flow-controls.tsx';
import { criteriaOf, type Flow, useFlowName } from './flow-words.ts';
import { useText } from './messages.ts';
import { RunList } from './run-list.tsx';
import { ScheduleWords } from './schedule-words.tsx';

const GROUPS = ['scheduled', 'onDemand'] as const;

function groupOf({ schedule_config }: Pick<Flow, 'schedule_config'>): (typeof GROUPS)[number] {
  return schedule_config ? 'scheduled' : 'onDemand';
}

export default function Flows(): ReactNode {
  const t = useText();
  const query = useQuery(trpc.flows.list.queryOptions());
  return (
    <Page title={t('title')} description={t('description')} actions={<NewFlow />}>
      <Loaded query={query}>
        {(flows) =>
          GROUPS.map((group) => (
            <Section key={group} title={t(group)}>
              <Rows>
                {flows
                  .filter((flow) => groupOf(flow) === group)
                  .map((flow) => (
                    <FlowRow key={flow.id} flow={flow} />
                  ))}
              </Rows>
            </Section>
          ))
        }
      </Loaded>
      <Section title={t('recentRuns')}>
        <RunList />
      </Section>
    </Page>
  );
}

function FlowRow({ flow }: { flow: Flow }): ReactNode {
  const t = useText();
  const nameOf = useFlowName();
  const { schedule_config: schedule, enabled, next_times } = flow;
  return (
    <Stack gap="xs" role="group" aria-label={nameOf(flow.name)}>
      <Row actions={<FlowControls flow={flow} />}>
        <Anchor component={Link} href={`/flows/${flow.slug}`} fw={600}>
          {[nameOf(flow.name), criteriaOf(flow).site].filter(Boolean).join(' · ')}
        </Anchor>
        <Text c="dimmed">{t(`${flow.program}Does`)}</Text>
        {schedule && (
          <Text>
            <ScheduleWords {...schedule} nextTimes={enabled ? next_times : []} />
          </Text>
        )}
      </Row>
      <FlowWarnings flow={flow} />
    </Stack>
  );
}

function NewFlow(): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const { data: presets = [] } = useQuery(trpc.flows.presets.queryOptions());
  const copy = useMutation(
    trpc.flows.copy.mutationOptions({ onSuccess: ({ slug }) => navigate(`/flows/${slug}/settings`) }),
  );
  return (
    <Menu position="bottom-end" width={380}>
      <Menu.Target>
        <Button leftSection={<IconPlus size={18} />}>{t('newFlow')}</Button>
      </Menu.Target>
      <Menu.Dropdown>
        {GROUPS.map((group) => (
          <Fragment key={group}>
            <Menu.Label>{t(group)}</Menu.Label>
            {presets
              .filter(({ definition }) => groupOf(definition) === group)
              .map(({ slug, definition: { program } }) => (
                <Menu.Item key={slug} onClick={() => copy.mutate({ slug })}>
                  <Text fw={600}>{t(program)}</Text>
                  <Text size="sm" c="dimmed">
                    {t(`${program}Does`)}
                  </Text>
                </Menu.Item>
              ))}
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
