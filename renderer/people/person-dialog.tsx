import { Radio, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { api, type Outputs } from '../shared/api.ts';
import { Dialog } from '../shared/dialog.tsx';
import { SecretField } from '../shared/secret-field.tsx';
import { useText } from './messages.ts';
import type { Role } from './pin-request.ts';

interface PersonDialogProps {
  /** Who is being changed. With none, someone is added. */
  person?: Outputs['people']['list'][number];
  /** The first person is an administrator. */
  first?: boolean;
  onClose: () => void;
}

export function PersonDialog({ person, first, onClose }: PersonDialogProps): ReactNode {
  const t = useText();
  const role: Role = person?.role ?? (first ? 'administrator' : 'reviewer');
  const form = useForm({ initialValues: { name: person?.name ?? '', role, pin: '', again: '' } });
  const { again, ...details } = form.values;
  const save = (): Promise<unknown> =>
    person ? api.people.change.mutate({ ...details, pin: details.pin || undefined }) : api.people.add.mutate(details);

  return (
    <Dialog title={person?.name ?? t('add')} onConfirm={save} onClose={onClose}>
      {!person && (
        <TextInput label={t('name')} required maxLength={60} data-autofocus {...form.getInputProps('name')} />
      )}
      <Radio.Group label={t('role')} {...form.getInputProps('role')}>
        <Stack gap="xs" mt={6}>
          {(['reviewer', 'administrator'] as const).map((value) => (
            <Radio
              key={value}
              value={value}
              label={t(value)}
              description={t(`${value}May`)}
              disabled={first && value === 'reviewer'}
            />
          ))}
        </Stack>
      </Radio.Group>
      <SimpleGrid cols={2}>
        <SecretField
          inputMode="numeric"
          label={t(person ? 'newPin' : 'pin')}
          placeholder={t('pinRule')}
          title={t('pinRule')}
          pattern="\d{4,12}"
          required={!person}
          {...form.getInputProps('pin')}
        />
        <SecretField
          inputMode="numeric"
          label={t('pinAgain')}
          ref={(field) => field?.setCustomValidity(again === details.pin ? '' : t('pinsDiffer'))}
          {...form.getInputProps('again')}
        />
      </SimpleGrid>
    </Dialog>
  );
}
