import { Alert, Autocomplete, Button, Group, NumberInput, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconHome, IconWorldUpload } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, trpc } from '../../shared/api.ts';
import { ConfirmButton, Dialog, DialogButton } from '../../shared/dialog.tsx';
import { SecretField } from '../../shared/secret-field.tsx';
import { Fold, Row, Rows, Section } from '../../shared/section.tsx';
import { FailureAlert } from '../../shared/states.tsx';
import { useSettings } from '../use-settings.ts';
import { useText } from './messages.ts';

const BLANK = { url: '', model: '', apiKey: '', contextTokens: 8192, timeoutSeconds: 120 };

export function LanguageModel(): ReactNode {
  const t = useText();
  const chosen = useSettings().language_model;
  const actions = (
    <>
      {chosen && (
        <ConfirmButton
          label={t('stop')}
          title={chosen.model}
          onConfirm={() => api.settings.change.mutate({ language_model: null })}
        >
          {t('stopDetail')}
        </ConfirmButton>
      )}
      <DialogButton
        label={t(chosen ? 'change' : 'setUp')}
        dialog={(close) => <LanguageModelDialog onClose={close} />}
      />
    </>
  );
  return (
    <Section title={t('languageModel')} description={t('languageModelDetail')}>
      <Rows>
        <Row actions={actions}>
          <Text fw={chosen ? 600 : undefined}>{chosen?.model ?? t('builtIn')}</Text>
          <Text c="dimmed">{chosen?.url}</Text>
        </Row>
      </Rows>
      {chosen && <WhereTextGoes url={chosen.url} />}
    </Section>
  );
}

function WhereTextGoes({ url }: { url: string }): ReactNode {
  const t = useText();
  const host = URL.parse(url)?.host;
  const { data: leaves } = useQuery(trpc.languageModel.leavesMachine.queryOptions({ url }, { enabled: !!host }));
  if (leaves === undefined) return null;
  return leaves ? (
    <Alert color="orange" icon={<IconWorldUpload />} title={t('leaves')}>
      {t('leavesDetail', { host })}
    </Alert>
  ) : (
    <Alert color="gray" role="status" icon={<IconHome />}>
      {t('stays')}
    </Alert>
  );
}

function LanguageModelDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  const test = useMutation(trpc.languageModel.test.mutationOptions({ meta: { showsFailure: true } }));
  const form = useForm({ initialValues: { ...BLANK, ...useSettings().language_model }, onValuesChange: test.reset });
  const language_model = { ...form.values, apiKey: form.values.apiKey?.trim() || undefined };
  const { url, model } = language_model;
  const find = useMutation(
    trpc.languageModel.find.mutationOptions({
      onSuccess: ([found]) => found && form.setValues({ url: found.url, model: model || found.models[0] }),
    }),
  );
  return (
    <Dialog
      title={t('languageModel')}
      size="xl"
      onConfirm={() => api.settings.change.mutate({ language_model })}
      onClose={onClose}
    >
      <Group align="end" gap="xs">
        <TextInput flex={1} label={t('url')} type="url" required data-autofocus {...form.getInputProps('url')} />
        <Button variant="default" loading={find.isPending} onClick={() => find.mutate({ url: url || undefined })}>
          {t(url ? 'lookThere' : 'look')}
        </Button>
      </Group>
      {find.data?.length === 0 && <Text role="status">{t('noneFound')}</Text>}
      <WhereTextGoes url={url} />
      <Group align="end" gap="xs">
        <Autocomplete
          flex={1}
          label={t('model')}
          required
          data={find.data?.find((server) => server.url === url)?.models}
          filter={({ options }) => options}
          {...form.getInputProps('model')}
        />
        <Button
          variant="default"
          disabled={!url || !model}
          loading={test.isPending}
          onClick={() => test.mutate(language_model)}
        >
          {t('test')}
        </Button>
      </Group>
      <FailureAlert error={test.error} />
      {test.data && (
        <Alert color={test.data.foundHazard ? 'green' : 'orange'} role="status">
          {t(test.data.foundHazard ? 'testPassed' : 'testWeak', { seconds: Math.ceil(test.data.seconds) })}
        </Alert>
      )}
      <Fold label={t('more')}>
        <SimpleGrid cols={3}>
          <SecretField label={t('apiKey')} {...form.getInputProps('apiKey')} />
          {(['contextTokens', 'timeoutSeconds'] as const).map((name) => (
            <NumberInput key={name} label={t(name)} allowDecimal={false} hideControls {...form.getInputProps(name)} />
          ))}
        </SimpleGrid>
      </Fold>
    </Dialog>
  );
}
