import { Autocomplete, SimpleGrid, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';

export type RecordingValues = Record<'site' | 'shift' | 'consent_basis' | 'audio_ref', string>;

const latestRef = ({ site, shift }: RecordingValues): string => `${site.trim().toLowerCase()}/${shift.trim()}`;

export function recordingValues(payload: object): RecordingValues {
  const values = { site: '', shift: '', consent_basis: '', audio_ref: '', ...payload };
  return { ...values, audio_ref: values.audio_ref === latestRef(values) ? '' : values.audio_ref };
}

export function recordingPayload(values: RecordingValues): RecordingValues {
  return { ...values, audio_ref: values.audio_ref.trim() || latestRef(values) };
}

/** Which recording a flow fetches from its audio server. */
export function RecordingFields({ field }: { field: (name: string) => GetInputPropsReturnType }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const sites = useQuery(trpc.settings.get.queryOptions()).data?.sites ?? [];
  const site = sites.find(({ name }) => name === field('site').value);
  const offer = (values: string[]): object => ({ data: values.filter(Boolean), required: true, maxLength: 128 });
  return (
    <>
      <SimpleGrid cols={2}>
        <Autocomplete label={common('site')} {...offer(sites.map(({ name }) => name))} {...field('site')} />
        <Autocomplete
          label={common('shift')}
          {...offer([...new Set(site?.shifts.map(({ name }) => name))])}
          {...field('shift')}
        />
      </SimpleGrid>
      <Autocomplete label={t('consentBasis')} {...offer([site?.consent_basis ?? ''])} {...field('consent_basis')} />
      <TextInput label={t('recording')} description={t('recordingDetail')} {...field('audio_ref')} />
    </>
  );
}
