import { Button, Group, NumberInput, Select, Stack, Text } from '@mantine/core';
import { IconMicrophone } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Outputs, trpc } from '../shared/api.ts';
import { FailureAlert } from '../shared/states.tsx';
import { Level } from './level.tsx';
import { useText } from './messages.ts';

/** Chooses the microphone, tries it, and sets when a recording stops by itself. Each change is saved at once. */
export function MicrophoneCheck(): ReactNode {
  const t = useText();
  const recording = useQuery(trpc.settings.get.queryOptions()).data?.recording;
  const { data: devices = [] } = useQuery(trpc.recordings.devices.queryOptions());
  const check = useMutation(trpc.recordings.checkMicrophone.mutationOptions({ meta: { showsFailure: true } }));
  const save = useMutation(trpc.settings.change.mutationOptions());
  if (!recording) return null;
  const change = (changes: Partial<Outputs['settings']['get']['recording']>): void =>
    save.mutate({ recording: { ...recording, ...changes } });
  const minutes = (name: 'silence_minutes' | 'max_minutes', label: string): ReactNode => (
    <NumberInput
      label={label}
      min={1}
      allowDecimal={false}
      hideControls
      defaultValue={recording[name]}
      onBlur={({ target }) => Number(target.value) !== recording[name] && change({ [name]: Number(target.value) })}
    />
  );
  return (
    <Stack gap="sm">
      <Group align="flex-end">
        <Select
          flex={1}
          label={t('microphone')}
          data={[{ value: '', label: t('systemDefault') }, ...new Set([...devices, recording.microphone ?? []].flat())]}
          value={recording.microphone ?? ''}
          allowDeselect={false}
          onChange={(microphone) => change({ microphone: microphone || null })}
        />
        <Button
          variant="default"
          leftSection={<IconMicrophone size={18} />}
          loading={check.isPending}
          onClick={() => check.mutate({ device: recording.microphone ?? undefined })}
        >
          {t('check')}
        </Button>
      </Group>
      {check.data && <Level {...check.data} />}
      {check.data?.hears_nothing === false && <Text role="status">{t('heard')}</Text>}
      <FailureAlert error={check.error} />
      <Group grow>
        {minutes('silence_minutes', t('silenceMinutes'))}
        {minutes('max_minutes', t('maxMinutes'))}
      </Group>
    </Stack>
  );
}
