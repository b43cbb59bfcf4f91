import { NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { trpc } from '../shared/api.ts';
import { useCommonText } from '../shared/messages.ts';

/** The site that the items and the sheet show. Without one, that is every site's items and the first site's sheet. */
export const useChosenSite = create<{ site?: string }>(() => ({}));

/** Shown only where there is more than one site. */
export function SiteChoice({ value, allowsAll }: { value: string | undefined; allowsAll?: boolean }): ReactNode {
  const t = useCommonText();
  const { data: sites = [] } = useQuery(trpc.sheet.sites.queryOptions());
  if (sites.length < 2) return null;
  const options = sites.map((site) => ({ value: JSON.stringify({ site }), label: site || '–' }));
  return (
    <NativeSelect
      aria-label={t('site')}
      maw={220}
      data={allowsAll ? [{ value: '{}', label: t('allSites') }, ...options] : options}
      value={JSON.stringify({ site: value })}
      onChange={({ currentTarget }) => useChosenSite.setState(JSON.parse(currentTarget.value), true)}
    />
  );
}
