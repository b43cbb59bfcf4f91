import { Button } from '@mantine/core';
import { IconFileDescription } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AdministratorsOnly } from '../people/administrators-only.tsx';
import { People } from '../people/people.tsx';
import { Page } from '../shared/page.tsx';
import { RouteTabs } from '../shared/tabs.tsx';
import { AudioKept } from './audio-kept.tsx';
import { AuditTrail } from './audit/audit-trail.tsx';
import { Checks } from './checks.tsx';
import { Data } from './data/data.tsx';
import { General } from './general.tsx';
import { useText } from './messages.ts';
import { Microphone } from './microphone.tsx';
import { LanguageModel } from './models/language-model.tsx';
import { Models } from './models/models.tsx';
import { Sites } from './sites/sites.tsx';

const TABS = {
  sites: <Sites />,
  people: <People />,
  recording: (
    <>
      <Microphone />
      <AudioKept />
    </>
  ),
  models: (
    <>
      <Models />
      <LanguageModel />
    </>
  ),
  data: <Data />,
  audit: (
    <AdministratorsOnly>
      <AuditTrail />
    </AdministratorsOnly>
  ),
  checks: <Checks />,
  general: <General />,
};

export default function Settings(): ReactNode {
  const t = useText();
  const names = Object.keys(TABS) as (keyof typeof TABS)[];
  const notice = (
    <Button variant="default" component={Link} href="/settings/notice" leftSection={<IconFileDescription size={18} />}>
      {t('notice')}
    </Button>
  );
  return (
    <Page title={t('title')} actions={notice}>
      <RouteTabs tabs={names.map((name) => ({ route: `/settings/${name}`, label: t(name), content: TABS[name] }))} />
    </Page>
  );
}
