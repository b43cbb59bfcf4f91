import { Badge, Button, Card, Checkbox, Code, CopyButton, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, type Outputs, trpc } from '../shared/api.ts';
import { ConfirmButton, Dialog, DialogButton } from '../shared/dialog.tsx';
import { useFormat } from '../shared/format.ts';
import { Fold, Row, Rows, Section } from '../shared/section.tsx';
import { Loaded } from '../shared/states.tsx';
import { useAgentText } from './agent-messages.ts';
import { useText } from './messages.ts';

type Agent = Outputs['agents']['list'][number];
type Issued = Outputs['agents']['add'];

interface AgentProps {
  agent: Agent;
  onIssued: (issued: Issued) => void;
}

export function Agents(): ReactNode {
  const t = useAgentText();
  const query = useQuery(trpc.agents.list.queryOptions());
  const [issued, setIssued] = useState<Issued>();
  const add = (
    <DialogButton
      label={t('add')}
      leftSection={<IconPlus size={18} />}
      dialog={(close) => <AgentDialog onIssued={setIssued} onClose={close} />}
    />
  );
  return (
    <Section title={t('title')} description={t('description')} actions={add}>
      {issued && <NewKey issued={issued} onDone={() => setIssued(undefined)} />}
      <Loaded query={query}>
        {(agents) => (
          <Rows>
            {agents.length === 0 && <Text c="dimmed">{t('none')}</Text>}
            {agents.map((agent) => (
              <AgentRow key={agent.id} agent={agent} onIssued={setIssued} />
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function AgentRow({ agent, onIssued }: AgentProps): ReactNode {
  const t = useAgentText();
  const toolText = useText();
  const format = useFormat();
  const { name, grants, revoked_at, last_called_at } = agent;
  const actions = (
    <>
      {!revoked_at && (
        <ConfirmButton label={t('revoke')} title={name} onConfirm={() => api.agents.revoke.mutate({ name })}>
          {t('revokeDetail', { name })}
        </ConfirmButton>
      )}
      <ConfirmButton label={t('renew')} title={name} onConfirm={() => api.agents.renew.mutate({ name }).then(onIssued)}>
        {t('renewDetail', { name })}
      </ConfirmButton>
      <DialogButton
        label={toolText('change')}
        dialog={(close) => <AgentDialog agent={agent} onIssued={onIssued} onClose={close} />}
      />
    </>
  );
  return (
    <Row actions={actions}>
      <Group gap="xs">
        <Text fw={600}>{name}</Text>
        {revoked_at ? (
          <Badge color="gray">{t('revoked')}</Badge>
        ) : (
          grants.length > 0 && <Badge color="orange">{t('readsAll')}</Badge>
        )}
      </Group>
      <Text c="dimmed">
        {last_called_at ? t('lastCalled', { time: format.relative(last_called_at) }) : t('neverCalled')}
      </Text>
    </Row>
  );
}

function AgentDialog({ agent, onIssued, onClose }: Partial<AgentProps> & { onClose: () => void }): ReactNode {
  const t = useAgentText();
  const toolText = useText();
  const offered = useQuery(trpc.agents.tools.queryOptions()).data?.map(({ name }) => name) ?? [];
  const form = useForm({
    initialValues: { name: agent?.name ?? '', tools: agent?.tools, grantAccountScope: !!agent?.grants.length },
  });
  const save = (): Promise<unknown> =>
    agent ? api.agents.edit.mutate(form.values) : api.agents.add.mutate(form.values).then(onIssued);
  return (
    <Dialog title={agent?.name ?? t('add')} size="lg" onConfirm={save} onClose={onClose}>
      {!agent && (
        <TextInput label={toolText('name')} required maxLength={64} data-autofocus {...form.getInputProps('name')} />
      )}
      <Checkbox.Group label={t('may')} {...form.getInputProps('tools')} value={form.values.tools ?? offered}>
        <Stack gap="xs" mt={6}>
          {offered.map((tool) => (
            <Checkbox key={tool} value={tool} label={t(tool)} />
          ))}
        </Stack>
      </Checkbox.Group>
      <Checkbox mt="xs" label={t('grant')} {...form.getInputProps('grantAccountScope', { type: 'checkbox' })} />
    </Dialog>
  );
}

function NewKey({ issued: { name, token }, onDone }: { issued: Issued; onDone: () => void }): ReactNode {
  const t = useAgentText();
  const { data: connection } = useQuery(trpc.agents.connection.queryOptions());
  const shiftscribe = { ...connection?.stdio, env: { ...connection?.stdio.env, SHIFTSCRIBE_TOKEN: token } };
  return (
    <Card bg="var(--surface)" pb="xs">
      <Group align="end" gap="xs">
        <TextInput
          flex={1}
          label={t('keyOf', { name })}
          description={t('keyDetail')}
          readOnly
          value={token}
          onFocus={({ target }) => target.select()}
        />
        <CopyButton value={token}>
          {({ copied, copy }) => <Button onClick={copy}>{t(copied ? 'copied' : 'copy')}</Button>}
        </CopyButton>
        <Button variant="default" onClick={onDone}>
          {t('done')}
        </Button>
      </Group>
      <Fold label={t('clientSettings')}>
        <Code block tabIndex={0}>
          {JSON.stringify({ mcpServers: { shiftscribe } }, null, 2)}
        </Code>
        <Text size="sm">
          {t('overHttp')} <Code>{connection?.url}</Code>
        </Text>
      </Fold>
    </Card>
  );
}
