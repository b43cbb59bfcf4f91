import { Button, Switch, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, type Outputs, trpc } from '../../shared/api.ts';
import { ConfirmButton } from '../../shared/dialog.tsx';
import { notifyDone } from '../../shared/failures.ts';
import { useFormat } from '../../shared/format.ts';
import { Row, Rows, Section } from '../../shared/section.tsx';
import { FailureAlert } from '../../shared/states.tsx';
import { FolderButton } from '../folder.tsx';
import { useChangeSettings, useSettings } from '../use-settings.ts';
import { useText } from './messages.ts';

async function restore(path: string): Promise<void> {
  await api.backups.restore.mutate({ path });
  location.reload();
}

export function Backups(): ReactNode {
  const t = useText();
  const { backup_daily, backup_folder } = useSettings();
  const change = useChangeSettings();
  const { data: backups } = useQuery(trpc.backups.list.queryOptions());
  const take = useMutation(trpc.backups.take.mutationOptions({ onSuccess: () => notifyDone(t('backedUp')) }));
  const actions = (
    <>
      <FolderButton
        label={t('restoreOther')}
        detail={t('restoreDetail')}
        variant="subtle"
        color="gray"
        dangerous
        onConfirm={restore}
      />
      <Button variant="default" loading={take.isPending} onClick={() => take.mutate()}>
        {t('backUp')}
      </Button>
    </>
  );
  const changeFolder = (
    <FolderButton
      label={t('change')}
      title={t('backupFolder')}
      detail={t('defaultFolder')}
      current={backup_folder ?? ''}
      onConfirm={(folder) => api.settings.change.mutate({ backup_folder: folder || null })}
    />
  );
  return (
    <Section title={t('backups')} description={t('backupsDetail')} actions={actions}>
      <FailureAlert error={backups?.error} />
      <Rows>
        <Switch label={t('daily')} checked={backup_daily} onChange={() => change({ backup_daily: !backup_daily })} />
        <Row actions={changeFolder}>
          <Text>{t('backupFolder')}</Text>
          <Text c="dimmed">{backups?.folder}</Text>
        </Row>
        {backups?.items.length === 0 && <Text c="dimmed">{t('noBackups')}</Text>}
        {backups?.items.map((backup) => (
          <BackupRow key={backup.path} {...backup} />
        ))}
      </Rows>
    </Section>
  );
}

function BackupRow({ path, created_at, reason, size_bytes }: Outputs['backups']['take']): ReactNode {
  const t = useText();
  const format = useFormat();
  const time = format.dateTime(created_at);
  const actions = (
    <ConfirmButton label={t('restore')} title={t('restoreTitle', { time })} onConfirm={() => restore(path)}>
      {t('restoreDetail')}
    </ConfirmButton>
  );
  return (
    <Row actions={actions}>
      {time}
      <Text span c="dimmed">
        {` · ${t(`${reason}Backup`)} · ${format.megabytes(size_bytes)}`}
      </Text>
    </Row>
  );
}
