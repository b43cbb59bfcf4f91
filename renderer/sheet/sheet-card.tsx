import { Badge, Group, Text } from '@mantine/core';
import { IconAlertTriangleFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useChosenSite } from '../items/site-choice.tsx';
import { trpc } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { LinkRow, Rows, Section } from '../shared/section.tsx';
import { Acknowledgement } from './acknowledgement.tsx';
import { useText } from './messages.ts';

/** For Home: how each site's sheet stands. */
export function SheetCard(): ReactNode {
  const t = useText();
  const { data: sites = [] } = useQuery(trpc.sheet.sites.queryOptions());
  if (!sites.length) return null;
  return (
    <Section title={t('title')}>
      <Rows>
        {sites.map((site) => (
          <SiteRow key={site} site={site} />
        ))}
      </Rows>
    </Section>
  );
}

function SiteRow({ site }: { site: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { data: sheet } = useQuery(trpc.sheet.current.queryOptions({ site, next: false }, { refetchInterval: 60_000 }));
  if (!sheet) return null;
  const totals = Object.fromEntries(sheet.sections.map(({ section, total }) => [section, total]));
  const lines = sheet.sections.flatMap((section) => section.lines);
  const hazards = lines.filter(({ section, later }) => section === 'hazards' && later !== 'closed').length;
  const added = lines.filter(({ later }) => later === 'added').length;
  const missing = sheet.unevaluated.filter(({ state }) => state !== 'evaluated').length;
  return (
    <LinkRow href="/sheet" onClick={() => useChosenSite.setState({ site })}>
      <Group gap={6}>
        <Text fw={550} mr={2}>
          {format.shift({ site, shift: sheet.shift ?? undefined })}
        </Text>
        {hazards > 0 && (
          <Badge color="red" leftSection={<IconAlertTriangleFilled size={13} />}>
            {t('hazardCount', { count: hazards })}
          </Badge>
        )}
        {added > 0 && <Badge color="indigo">{t('addedSince', { count: added })}</Badge>}
        {missing > 0 && <Badge color="orange">{t('notEvaluated', { count: missing })}</Badge>}
      </Group>
      <Text size="sm" c="dimmed">
        {t('counts', totals)} · <Acknowledgement sheet={sheet} />
      </Text>
    </LinkRow>
  );
}
