import { Autocomplete, SimpleGrid } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Outputs, trpc } from './api.ts';
import { useCommonText } from './messages.ts';

export type Labels = Outputs['home']['labels'];

interface LabelsForm {
  labels: Labels;
  isComplete: boolean;
  change: (changes: Partial<Labels>) => void;
}

/** What the next handover is filed under: what the engine suggests, until someone types otherwise. */
export function useLabels(): LabelsForm {
  const [typed, setTyped] = useState<Partial<Labels>>({});
  const { data: suggested } = useQuery(
    // The shift changes with the time of day, and a screen may stay open for hours.
    trpc.home.labels.queryOptions({ site: typed.site }, { placeholderData: keepPreviousData, refetchInterval: 60_000 }),
  );
  const labels = { site: '', shift: '', consent_basis: '', ...suggested, ...typed };
  return {
    labels,
    isComplete: Object.values(labels).every((value) => value.trim()),
    change: (changes) => setTyped({ ...typed, ...changes }),
  };
}

export function LabelFields({
  form,
  showsErrors,
}: {
  form: Omit<LabelsForm, 'isComplete'>;
  showsErrors?: boolean;
}): ReactNode {
  const t = useCommonText();
  const sites = useQuery(trpc.settings.get.queryOptions()).data?.sites ?? [];
  const site = sites.find(({ name }) => name === form.labels.site.trim().toLowerCase());
  const field = (name: keyof Labels, offered: string[], placeholder?: string): ReactNode => (
    <Autocomplete
      label={t(name)}
      placeholder={placeholder}
      data={[...new Set(offered)]}
      filter={({ options }) => options}
      value={form.labels[name]}
      error={showsErrors && !form.labels[name].trim() && t('required')}
      onChange={(value) => form.change({ [name]: value })}
    />
  );
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }}>
      {field(
        'site',
        sites.map(({ name }) => name),
      )}
      {field('shift', site?.shifts.map(({ name }) => name) ?? [])}
      {field('consent_basis', site?.consent_basis ? [site.consent_basis] : [], t('consentExample'))}
    </SimpleGrid>
  );
}
