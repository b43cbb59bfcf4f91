import { Alert, Anchor, Button, Group, Menu } from '@mantine/core';
import { IconCheck, IconChevronDown, IconPlus } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { trpc } from '../shared/api.ts';
import { notifyDone } from '../shared/failures.ts';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';
import { setOffers, useOffers } from './offers.ts';
import type { Details } from './reader.tsx';

/** Every version has the same cues, so each opens at the current one. */
export function VersionMenu({
  details: { artifact, versions },
  current,
}: {
  details: Details;
  current: number;
}): ReactNode {
  const t = useText();
  const format = useFormat();
  const nameOf = (index: number): string => (index ? t('version', { number: index + 1 }) : t('original'));
  if (versions.length < 2) return null;
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" px="sm" rightSection={<IconChevronDown size={16} />}>
          {nameOf(versions.findIndex(({ id }) => id === artifact.id))}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {versions.map(({ id, corrected_by, created_at }, index) => (
          <Menu.Item
            key={id}
            component={Link}
            href={transcriptRoute(id, current + 1)}
            rightSection={id === artifact.id && <IconCheck size={16} />}
          >
            {[nameOf(index), corrected_by, format.dateTime(created_at)].filter(Boolean).join(' · ')}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function Outdated({ latestId, current }: { latestId: string; current: number }): ReactNode {
  const t = useText();
  return (
    <Alert color="orange" role="note" py="xs" mb="xs">
      {t('outdated')}{' '}
      <Anchor component={Link} href={transcriptRoute(latestId, current + 1)} inherit c="inherit" underline="always">
        {t('openLatest')}
      </Anchor>
    </Alert>
  );
}

export function VocabularyOffers({ id, site }: { id: string; site?: string }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const offers = useOffers((byVersion) => byVersion[id]);
  const accept = useMutation(
    trpc.corrections.acceptOffer.mutationOptions({
      onSuccess(_vocabulary, { term }) {
        setOffers(
          id,
          offers?.filter((offer) => offer.term !== term),
        );
        notifyDone(t('learned', { term }));
      },
    }),
  );
  if (!site || !offers?.length) return null;
  return (
    <Alert
      role="status"
      title={t('offers')}
      withCloseButton
      closeButtonLabel={common('close')}
      onClose={() => setOffers(id, undefined)}
    >
      {t('offersDetail', { site })}
      <Group gap="xs" mt="xs">
        {offers.map(({ term }) => (
          <Button
            key={term}
            variant="default"
            px="sm"
            leftSection={<IconPlus size={16} />}
            onClick={() => accept.mutate({ site, term })}
          >
            {term}
          </Button>
        ))}
      </Group>
    </Alert>
  );
}
