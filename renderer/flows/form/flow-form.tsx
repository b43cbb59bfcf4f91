import {
  Autocomplete,
  Button,
  Checkbox,
  NumberInput,
  Radio,
  SimpleGrid,
  Stack,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, trpc } from '../../shared/api.ts';
import { FormFooter } from '../../shared/dialog.tsx';
import { notifyDone } from '../../shared/failures.ts';
import { useCommonText } from '../../shared/messages.ts';
import { Fold, Section } from '../../shared/section.tsx';
import { ACCOUNT_SCOPE_GRANT, type Flow, isEvaluation } from '../flow-words.ts';
import { RecordingFields } from '../recording-fields.tsx';
import { ActionFields } from './action-fields.tsx';
import { useText } from './messages.ts';
import { ScheduleFields } from './schedule-fields.tsx';
import { definitionOf, type FlowFormState, type FlowValues, valuesOf } from './values.ts';

async function saveFlow(flow: Flow, values: FlowValues): Promise<void> {
  const { slug, grants } = flow;
  const { granted } = values;
  await api.flows.edit.mutate({ slug, definition: definitionOf(flow, values) });
  if (granted !== grants.includes(ACCOUNT_SCOPE_GRANT)) await api.flows.grantAccountScope.mutate({ slug, granted });
}

export function FlowForm({ flow }: { flow: Flow }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const form = useForm({ initialValues: valuesOf(flow) });
  const save = useMutation({
    mutationFn: () => saveFlow(flow, form.values),
    onSuccess: () => notifyDone(t('saved')),
    meta: { showsFailure: true },
  });
  const { recording } = form.values;
  const evaluates = flow.program !== 'audio-transcription';
  return (
    <form onSubmit={form.onSubmit(() => save.mutate())}>
      <Stack gap="xl" maw={780}>
        <TextInput label={t('name')} required maxLength={80} {...form.getInputProps('name')} />
        <Section title={t('when')}>
          <ScheduleFields form={form} required={isEvaluation(flow)} />
          {!isEvaluation(flow) && form.values.expr && (
            <RecordingFields
              values={recording}
              onChange={(changes) => form.setFieldValue('recording', { ...recording, ...changes })}
            />
          )}
        </Section>
        {isEvaluation(flow) && (
          <Section title={t('reads')}>
            <CriteriaFields form={form} />
          </Section>
        )}
        {evaluates && (
          <Section title={t('actions')} description={t('actionsDetail')}>
            <ActionFields form={form} />
          </Section>
        )}
        <Fold label={t('more')}>
          {evaluates && <EvaluationFields form={form} mayNotify={flow.tools.includes('send_note')} />}
          {!isEvaluation(flow) && <AudioFields form={form} />}
        </Fold>
        <FormFooter error={save.error}>
          <Button type="submit" loading={save.isPending}>
            {common('save')}
          </Button>
        </FormFooter>
      </Stack>
    </form>
  );
}

function CriteriaFields({ form }: { form: FlowFormState }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const sites = useQuery(trpc.settings.get.queryOptions()).data?.sites.map(({ name }) => name);
  const { scope } = form.values;
  return (
    <>
      <SimpleGrid cols={3}>
        <Autocomplete
          label={common('site')}
          placeholder={common('allSites')}
          data={sites}
          {...form.getInputProps('site')}
        />
      </SimpleGrid>
      <Radio.Group
        label={t('whose')}
        value={scope}
        onChange={(chosen) => form.setValues({ scope: chosen, granted: chosen === 'account' })}
      >
        <Stack gap="sm" mt={6}>
          <Radio value="account" label={t('account')} />
          {scope === 'account' && (
            <Checkbox ml={36} label={t('grant')} {...form.getInputProps('granted', { type: 'checkbox' })} />
          )}
          <Radio value="own" label={t('own')} description={t('ownDetail')} />
        </Stack>
      </Radio.Group>
    </>
  );
}

function EvaluationFields({ form, mayNotify }: { form: FlowFormState; mayNotify: boolean }): ReactNode {
  const t = useText();
  return (
    <>
      <Textarea
        label={t('instructions')}
        description={t('instructionsDetail')}
        autosize
        minRows={2}
        maxLength={4000}
        {...form.getInputProps('evaluation.instructions')}
      />
      <NumberInput
        label={t('hours')}
        w={360}
        allowNegative={false}
        decimalScale={2}
        hideControls
        defaultValue={form.values.evaluation.timeout_seconds / 3600}
        onChange={(hours) => form.setFieldValue('evaluation.timeout_seconds', Math.round(Number(hours) * 3600))}
      />
      {mayNotify && (
        <Checkbox label={t('notifySource')} {...form.getInputProps('evaluation.notify_source', { type: 'checkbox' })} />
      )}
    </>
  );
}

function AudioFields({ form }: { form: FlowFormState }): ReactNode {
  const t = useText();
  const { data: servers = [] } = useQuery(trpc.servers.list.queryOptions());
  const tools = servers.find(({ name }) => name === form.values.audio.server)?.tools.map(({ name }) => name);
  return (
    <SimpleGrid cols={3}>
      <Autocomplete
        label={t('audioServer')}
        data={servers.map(({ name }) => name)}
        {...form.getInputProps('audio.server')}
      />
      <Autocomplete label={t('getAudio')} data={tools} {...form.getInputProps('audio.get_audio')} />
      <Autocomplete label={t('transcribeAudio')} data={tools} {...form.getInputProps('audio.transcribe_audio')} />
    </SimpleGrid>
  );
}
