import { Badge, Group, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, trpc } from '../../shared/api.ts';
import { ConfirmButton, Dialog, DialogButton } from '../../shared/dialog.tsx';
import { Row, Rows, Section } from '../../shared/section.tsx';
import { type Site, useSettings } from '../use-settings.ts';
import { useText } from './messages.ts';
import { SiteExtras, SiteFields, useLanguageName, useSiteForm } from './site-form.tsx';

export function Sites(): ReactNode {
  const t = useText();
  const { sites } = useSettings();
  const add = (
    <DialogButton
      label={t('add')}
      leftSection={<IconPlus size={18} />}
      dialog={(close) => <SiteDialog onClose={close} />}
    />
  );
  return (
    <Section title={t('title')} description={t('description')} actions={add}>
      <Rows>
        {sites.length === 0 && <Text c="dimmed">{t('none')}</Text>}
        {sites.map((site) => (
          <SiteRow key={site.name} site={site} />
        ))}
      </Rows>
    </Section>
  );
}

function SiteRow({ site }: { site: Site }): ReactNode {
  const t = useText();
  const languageName = useLanguageName();
  const { name, shifts, consent_basis, languages, vocabulary, watch_folder } = site;
  const others = useSettings().sites.filter((other) => other.name !== name);
  const problem = useQuery(trpc.recordings.folderProblems.queryOptions()).data?.find((found) => found.site === name);
  const facts = [
    consent_basis,
    languages.map(languageName).join(', ') || t('anyLanguage'),
    vocabulary.length > 0 && t('words', { count: vocabulary.length }),
    watch_folder && t('watches', { folder: watch_folder }),
  ];
  const actions = (
    <>
      <ConfirmButton
        label={t('remove')}
        title={t('removeTitle', { name })}
        onConfirm={() => api.settings.change.mutate({ sites: others })}
      >
        {t('removeDetail')}
      </ConfirmButton>
      <DialogButton label={t('change')} dialog={(close) => <SiteDialog site={site} onClose={close} />} />
    </>
  );
  return (
    <Row actions={actions}>
      <Group gap="xs">
        <Text fw={600}>{name}</Text>
        {!consent_basis && <Badge color="orange">{t('noConsent')}</Badge>}
      </Group>
      <Text>{shifts.map((shift) => `${shift.name} ${shift.start}–${shift.end}`).join(' · ')}</Text>
      <Text c="dimmed">{facts.filter(Boolean).join(' · ')}</Text>
      {problem && (
        <Text c="var(--mantine-color-error)" lang="en">
          {problem.hint}
        </Text>
      )}
    </Row>
  );
}

function SiteDialog({ site, onClose }: { site?: Site; onClose: () => void }): ReactNode {
  const t = useText();
  const form = useSiteForm(site);
  return (
    <Dialog title={site?.name ?? t('add')} size="xl" onConfirm={() => form.save()} onClose={onClose}>
      <SiteFields form={form} />
      <SiteExtras form={form} />
    </Dialog>
  );
}
