import { Alert, NativeSelect } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, trpc } from '../../shared/api.ts';
import { notifyDone } from '../../shared/failures.ts';
import { useFormat } from '../../shared/format.ts';
import { MissingModels, useMissingModels } from '../../shared/missing-models.tsx';
import { Section } from '../../shared/section.tsx';
import { FolderButton } from '../folder.tsx';
import { type Settings, useChangeSettings } from '../use-settings.ts';
import { useText } from './messages.ts';

export function Models(): ReactNode {
  const t = useText();
  const format = useFormat();
  const change = useChangeSettings();
  const { data: models = [] } = useQuery(trpc.models.list.queryOptions());
  const isReady = useMissingModels().length === 0 && models.length > 0;
  const sizes = models.flatMap(({ name, state, downloadBytes }) => {
    const note = state === 'ready' ? t('installed') : format.megabytes(downloadBytes);
    return name === 'minilm' ? [] : [{ value: name, label: `${t(name)} (${note})` }];
  });
  const load = async (folder: string): Promise<void> => {
    const loaded = await api.models.import.mutate({ folder });
    notifyDone(t('imported', { names: loaded.map(({ name }) => name).join(', ') }));
  };
  return (
    <Section
      title={t('title')}
      description={t('description')}
      actions={<FolderButton label={t('import')} detail={t('importDetail')} onConfirm={load} />}
    >
      <NativeSelect
        label={t('speech')}
        maw={480}
        data={sizes}
        value={models.find(({ job, needed }) => job === 'speech' && needed)?.name ?? ''}
        onChange={({ target }) => change({ speech_model: target.value as Settings['speech_model'] })}
      />
      <MissingModels />
      {isReady && <Alert color="green" role="status" icon={<IconCheck />} title={t('ready')} />}
    </Section>
  );
}
