import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ReportHead } from '../../main/api/routers/reports.ts';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';

export function ReportFacts({ site, transcripts, raised }: ReportHead): ReactNode {
  const t = useText();
  const common = useCommonText();
  return [site || common('allSites'), t('transcripts', { count: transcripts }), t('raised', { count: raised })].join(
    ' · ',
  );
}

export function ReportStatus({ state, raised, undecided }: ReportHead): ReactNode {
  const t = useText();
  if (state === 'cancelled') return <Badge color="gray">{t('cancelled')}</Badge>;
  if (undecided) return <Badge color="orange">{t('undecided', { count: undecided })}</Badge>;
  return raised > 0 && <Badge color="green">{t('allDecided')}</Badge>;
}
