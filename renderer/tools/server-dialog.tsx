import { Button, SegmentedControl, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { parseArgsStringToArgv } from 'string-argv';
import { api } from '../shared/api.ts';
import { Dialog } from '../shared/dialog.tsx';
import { SecretField } from '../shared/secret-field.tsx';
import { useText } from './messages.ts';

const BLANK = { name: '', kind: 'url', url: '', token: '', line: '', secrets: [] as { name: string; value: string }[] };

function register({ name, kind, url, token, line, secrets }: typeof BLANK): Promise<unknown> {
  // No shell reads the line: it is only split at the spaces outside quotes.
  const [command = '', ...args] = parseArgsStringToArgv(line);
  const env = Object.fromEntries(
    secrets.filter((secret) => secret.name).map((secret) => [secret.name.trim(), secret.value]),
  );
  const address = kind === 'url' ? { url, token: token.trim() || undefined } : { command, args, env };
  return api.servers.add.mutate({ name, address });
}

/** `taken` are the names in use. Registering one again would put this server in the other's place. */
export function ServerDialog({ taken, onClose }: { taken: string[]; onClose: () => void }): ReactNode {
  const t = useText();
  const form = useForm({ initialValues: BLANK });
  const { name, kind, secrets } = form.values;
  return (
    <Dialog
      title={t('addServer')}
      confirm={t('connect')}
      size="lg"
      onConfirm={() => register(form.values)}
      onClose={onClose}
    >
      <Text c="dimmed">{t('addServerDetail')}</Text>
      <TextInput
        label={t('name')}
        description={t('serverName')}
        required
        pattern="[\w.\-]{1,64}"
        ref={(field) => field?.setCustomValidity(taken.includes(name) ? t('nameTaken') : '')}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <SegmentedControl
        aria-label={t('reachedBy')}
        size="md"
        data={(['url', 'command'] as const).map((value) => ({ value, label: t(value) }))}
        {...form.getInputProps('kind')}
      />
      {kind === 'url' ? (
        <>
          <TextInput label={t('url')} type="url" required placeholder="https://…/mcp" {...form.getInputProps('url')} />
          <SecretField label={t('token')} description={t('secretDetail')} {...form.getInputProps('token')} />
        </>
      ) : (
        <>
          <TextInput label={t('command')} required spellCheck={false} {...form.getInputProps('line')} />
          {secrets.map((_, index) => (
            <SimpleGrid key={index} cols={2}>
              <TextInput
                label={t('secretName')}
                placeholder="API_KEY"
                {...form.getInputProps(`secrets.${index}.name`)}
              />
              <SecretField label={t('secretValue')} {...form.getInputProps(`secrets.${index}.value`)} />
            </SimpleGrid>
          ))}
          <Button
            variant="default"
            w="fit-content"
            onClick={() => form.insertListItem('secrets', { name: '', value: '' })}
          >
            {t('addSecret')}
          </Button>
        </>
      )}
    </Dialog>
  );
}
