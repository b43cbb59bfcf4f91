import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { LabelFields } from '../shared/label-fields.tsx';
import { useText } from './messages.ts';

export type RecordingValues = Record<'site' | 'shift' | 'consent_basis' | 'audio_ref', string>;

const latestRef = ({ site, shift }: RecordingValues): string =>
  site.trim() && shift.trim() ? `${site.trim().toLowerCase()}/${shift.trim()}` : '';

export function recordingValues(payload: object): RecordingValues {
  const values = { site: '', shift: '', consent_basis: '', audio_ref: '', ...payload };
  return { ...values, audio_ref: values.audio_ref === latestRef(values) ? '' : values.audio_ref };
}

export function recordingPayload(values: RecordingValues): RecordingValues {
  return { ...values, audio_ref: values.audio_ref.trim() || latestRef(values) };
}

interface RecordingFieldsProps {
  values: RecordingValues;
  onChange: (changes: Partial<RecordingValues>) => void;
}

/** Which recording a flow fetches from its audio server. The run asks in Attention for a label that is left blank. */
export function RecordingFields({ values, onChange }: RecordingFieldsProps): ReactNode {
  const t = useText();
  return (
    <>
      <LabelFields form={{ labels: values, change: onChange }} />
      <TextInput
        label={t('recording')}
        description={t('recordingDetail')}
        value={values.audio_ref}
        onChange={({ target }) => onChange({ audio_ref: target.value })}
      />
    </>
  );
}
