import { Anchor, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { AdministratorsOnly } from '../../people/administrators-only.tsx';
import { api, trpc } from '../../shared/api.ts';
import { ConfirmButton } from '../../shared/dialog.tsx';
import { notifyDone } from '../../shared/failures.ts';
import { useFormat } from '../../shared/format.ts';
import { transcriptRoute } from '../../shared/links.ts';
import { LinkRow, Row, Rows, Section } from '../../shared/section.tsx';
import { FolderButton } from '../folder.tsx';
import { Backups } from './backups.tsx';
import { useText } from './messages.ts';
import { useRecordingText } from './recording-messages.ts';
import { Retention } from './retention.tsx';

export function Data(): ReactNode {
  const t = useText();
  const exportTo = async (folder: string): Promise<void> =>
    notifyDone(t('exported', await api.custody.export.mutate({ folder })));
  return (
    <>
      <Retention />
      <Backups />
      <Section
        title={t('export')}
        description={t('exportDetail')}
        actions={
          <FolderButton
            label={t('exportAll')}
            detail={`${t('exportDetail')} ${t('exportFolder')}`}
            onConfirm={exportTo}
          />
        }
      />
      <Holds />
      <Section title={t('erasures')} description={t('erasuresDetail')}>
        <AdministratorsOnly>
          <Erasures />
        </AdministratorsOnly>
      </Section>
    </>
  );
}

function Holds(): ReactNode {
  const t = useText();
  const recordingText = useRecordingText();
  const format = useFormat();
  const held = useQuery(trpc.custody.status.queryOptions()).data?.held;
  const lift = (id: string): ReactNode => (
    <ConfirmButton
      label={recordingText('lift')}
      title={recordingText('lift')}
      onConfirm={() => api.custody.hold.mutate({ id, held: false })}
    >
      {recordingText('liftDetail')}
    </ConfirmButton>
  );
  return (
    <Section title={t('holds')} description={t('holdsDetail')}>
      <Rows>
        {held?.length === 0 && <Text c="dimmed">{t('noHolds')}</Text>}
        {held?.map(({ id, kind, name, labels }) => (
          <Row key={id} actions={lift(id)}>
            {kind === 'transcript' ? (
              <Anchor component={Link} href={transcriptRoute(id)}>
                {format.shift(labels) || name}
              </Anchor>
            ) : (
              name
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function Erasures(): ReactNode {
  const t = useText();
  const recordingText = useRecordingText();
  const format = useFormat();
  const { data: receipts } = useQuery(trpc.custody.receipts.queryOptions());
  return (
    <Rows>
      {receipts?.length === 0 && <Text c="dimmed">{t('noErasures')}</Text>}
      {receipts?.map(({ id, erased_at, erased_by, ...labels }) => (
        <LinkRow key={id} href={`/settings/receipts/${id}`}>
          <Text>{format.shift(labels) || id}</Text>
          <Text c="dimmed">{recordingText('erasedBy', { name: erased_by, time: format.dateTime(erased_at) })}</Text>
        </LinkRow>
      ))}
    </Rows>
  );
}
