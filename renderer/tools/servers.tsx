import { Badge, Button, Code, Group, List, Stack, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import type { ServerView } from '../../main/api/routers/servers.ts';
import { api, trpc } from '../shared/api.ts';
import { ConfirmButton, DialogButton } from '../shared/dialog.tsx';
import { Fold, Row, Rows, Section } from '../shared/section.tsx';
import { FailureAlert, Loaded } from '../shared/states.tsx';
import { useText } from './messages.ts';
import { ServerDialog } from './server-dialog.tsx';

export function Servers(): ReactNode {
  const t = useText();
  const query = useQuery(trpc.servers.list.queryOptions());
  const taken = query.data?.map(({ name }) => name) ?? [];
  const add = (
    <DialogButton
      label={t('addServer')}
      leftSection={<IconPlus size={18} />}
      dialog={(close) => <ServerDialog taken={taken} onClose={close} />}
    />
  );
  return (
    <Section title={t('servers')} description={t('serversDetail')} actions={add}>
      <Loaded query={query}>
        {(servers) => (
          <Rows>
            {/* The bundled ticket server has a section of its own. */}
            {servers
              .filter(({ name }) => name !== 'ticket-mcp')
              .map((server) => (
                <ServerRow key={server.name} {...server} />
              ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function ServerRow({ name, bundled, command, url, secrets, tools }: ServerView): ReactNode {
  const t = useText();
  const {
    mutate: check,
    status,
    error,
  } = useMutation(trpc.servers.check.mutationOptions({ meta: { showsFailure: true } }));
  useEffect(() => check({ name }), [check, name]);
  const title = bundled && name === 'audio-mcp' ? t('builtInAudio') : name;
  const actions = (
    <>
      {!bundled && (
        <ConfirmButton
          label={t('remove')}
          title={t('removeServer', { name })}
          onConfirm={() => api.servers.remove.mutate({ name })}
        >
          {t('removeServerDetail')}
        </ConfirmButton>
      )}
      <Button variant="default" disabled={status === 'pending'} onClick={() => check({ name })}>
        {t('check')}
      </Button>
    </>
  );
  return (
    <Stack gap={0} pb={4} role="group" aria-label={title}>
      <Row actions={actions}>
        <Group gap="xs">
          <Text fw={600}>{title}</Text>
          <Badge role="status" color={status === 'success' ? 'green' : error ? 'red' : 'gray'}>
            {t(status === 'success' ? 'healthy' : error ? 'unhealthy' : 'checking')}
          </Badge>
        </Group>
        <Text c="dimmed" lineClamp={1}>
          {bundled ? t('bundled') : (url ?? t('toolCount', { count: tools.length }))}
        </Text>
      </Row>
      <Stack mt={error ? 'xs' : 0}>
        <FailureAlert error={error} />
      </Stack>
      <Fold label={t('technical')}>
        {command && <Code style={{ overflowWrap: 'anywhere' }}>{command.join(' ')}</Code>}
        {secrets.length > 0 && <Text size="sm">{t('secretsSet', { names: secrets.join(', ') })}</Text>}
        <List size="sm" spacing={4}>
          {tools.map((tool) => (
            <List.Item key={tool.name}>
              <Code>{`${name}/${tool.name}`}</Code> {tool.description}
            </List.Item>
          ))}
        </List>
      </Fold>
    </Stack>
  );
}
