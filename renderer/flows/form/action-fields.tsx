import {
  Anchor,
  Button,
  Card,
  Checkbox,
  MultiSelect,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
} from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ServerView } from '../../../main/api/routers/servers.ts';
import { trpc } from '../../shared/api.ts';
import { TOPICS } from '../../shared/badges.tsx';
import { useCommonText } from '../../shared/messages.ts';
import { Fold } from '../../shared/section.tsx';
import { useText } from './messages.ts';
import type { FlowFormState, FlowValues } from './values.ts';

type ToolSpec = ServerView['tools'][number];
type Mapping = FlowValues['evaluation']['actions'][number];
type Tools = Map<string, ToolSpec>;

const PLACEHOLDERS = ['title', 'quote', 'topic', 'priority', 'site', 'shift', 'date', 'link']
  .map((name) => `{{${name}}}`)
  .join(' ');

export function ActionFields({ form }: { form: FlowFormState }): ReactNode {
  const t = useText();
  const { data: servers = [] } = useQuery(trpc.servers.list.queryOptions());
  const { actionTools, evaluation, audio } = form.values;
  const tools: Tools = new Map(
    servers
      .filter(({ name }) => name !== audio.server)
      .flatMap((server) => server.tools.map((tool) => [`${server.name}/${tool.name}`, tool] as const)),
  );
  // One whose server has gone is still listed, so that it can be taken off.
  const names = [...new Set([...tools.keys(), ...actionTools])];
  if (!names.length) {
    return (
      <Text>
        {t('noTools')}{' '}
        <Anchor component={Link} href="/tools" underline="always">
          {t('connect')}
        </Anchor>
      </Text>
    );
  }
  const add = (): void =>
    form.insertListItem('evaluation.actions', { topics: [], tool: actionTools[0]!, arguments: {} });
  return (
    <>
      <Checkbox.Group aria-label={t('tools')} {...form.getInputProps('actionTools')}>
        <Stack gap="sm">
          {names.map((name) => (
            <Checkbox key={name} value={name} label={name} description={tools.get(name)?.description?.slice(0, 200)} />
          ))}
        </Stack>
      </Checkbox.Group>
      {actionTools.length > 0 && (
        <Fold label={t('mappings')} open={form.getInitialValues().evaluation.actions.length > 0}>
          <Text c="dimmed">
            {t('mappingsDetail')} {t('placeholders', { names: PLACEHOLDERS })}
          </Text>
          {evaluation.actions.map(
            ({ tool }, index, all) =>
              actionTools.includes(tool) && (
                <MappingFields key={`${index} of ${all.length}`} form={form} index={index} tools={tools} />
              ),
          )}
          <Button variant="default" w="fit-content" leftSection={<IconPlus size={18} />} onClick={add}>
            {t('addMapping')}
          </Button>
        </Fold>
      )}
    </>
  );
}

/** What is typed for a number, a switch or a list is JSON. Until it is whole it stays text. */
function argumentOf(text: string, schema: object): unknown {
  if ('type' in schema && schema.type === 'string') return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function MappingFields({ form, index, tools }: { form: FlowFormState; index: number; tools: Tools }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const mapping = form.values.evaluation.actions[index]!;
  const change = (changes: Partial<Mapping>): void =>
    form.replaceListItem('evaluation.actions', index, { ...mapping, ...changes });
  const { data: usual } = useQuery(trpc.flows.usualArguments.queryOptions({ tool: mapping.tool }));
  const { properties = {}, required = [] } = tools.get(mapping.tool)?.inputSchema ?? {};
  return (
    <Card>
      <SimpleGrid cols={2}>
        <MultiSelect
          label={t('topics')}
          placeholder={mapping.topics.length ? undefined : t('allTopics')}
          data={TOPICS.map((value) => ({ value, label: common(value) }))}
          value={mapping.topics}
          onChange={(topics) => change({ topics })}
        />
        <NativeSelect
          label={t('tool')}
          data={form.values.actionTools}
          value={mapping.tool}
          onChange={({ target }) => change({ tool: target.value, arguments: {} })}
        />
        {Object.entries(properties).map(([name, schema]) => {
          const { [name]: value = '', ...others } = mapping.arguments;
          const isUsual = usual?.includes(name) ?? true;
          return (
            <Textarea
              key={`${mapping.tool} ${name}`}
              label={name}
              autosize
              placeholder={isUsual ? t('automatic') : undefined}
              required={required.includes(name) && !isUsual}
              defaultValue={typeof value === 'string' ? value : JSON.stringify(value)}
              onChange={({ target: { value: text } }) =>
                change({ arguments: text ? { ...others, [name]: argumentOf(text, schema) } : others })
              }
            />
          );
        })}
      </SimpleGrid>
      <Button
        variant="subtle"
        color="gray"
        ml="auto"
        mt="xs"
        onClick={() => form.removeListItem('evaluation.actions', index)}
      >
        {t('removeMapping')}
      </Button>
    </Card>
  );
}
