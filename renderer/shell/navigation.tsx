import { NavLink } from '@mantine/core';
import {
  type Icon,
  IconChecklist,
  IconClipboardText,
  IconFileText,
  IconFileUpload,
  IconHome,
  IconInbox,
  IconPlug,
  IconReportAnalytics,
  IconRoute,
  IconSettings,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { AttentionCount } from '../attention/count.tsx';
import { useText } from './messages.ts';

const DAILY = {
  home: IconHome,
  attention: IconInbox,
  transcribe: IconFileUpload,
  transcripts: IconFileText,
  items: IconChecklist,
  sheet: IconClipboardText,
  reports: IconReportAnalytics,
};
const SET_UP = { flows: IconRoute, tools: IconPlug, settings: IconSettings };

type Section = keyof typeof DAILY | keyof typeof SET_UP;

export function Navigation(): ReactNode {
  return [DAILY, SET_UP].map((group, index) => (
    <div key={index}>
      {Object.entries(group).map(([section, icon]) => (
        <SectionLink key={section} section={section as Section} icon={icon} />
      ))}
    </div>
  ));
}

function SectionLink({ section, icon: SectionIcon }: { section: Section; icon: Icon }): ReactNode {
  const t = useText();
  const [location] = useLocation();
  const active = (location.split('/')[1] || 'home') === section;
  return (
    <NavLink
      component={Link}
      href={section === 'home' ? '/' : `/${section}`}
      label={t(section)}
      leftSection={<SectionIcon size={20} stroke={1.7} />}
      rightSection={section === 'attention' && <AttentionCount />}
      active={active}
      aria-current={active ? 'page' : undefined}
    />
  );
}
