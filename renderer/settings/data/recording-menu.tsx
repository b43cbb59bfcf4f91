import { ActionIcon, Alert, Autocomplete, Badge, Menu, SimpleGrid, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconDots, IconLock, IconLockOpen, IconTag, IconTrash } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { withPin } from '../../people/pin-request.ts';
import { api, type Outputs } from '../../shared/api.ts';
import { Dialog } from '../../shared/dialog.tsx';
import { useCommonText } from '../../shared/messages.ts';
import { useSettings } from '../use-settings.ts';
import { ReceiptDetails, useErasure } from './receipt-details.tsx';
import { useRecordingText } from './recording-messages.ts';

type Artifact = Outputs['custody']['hold'];

/** Correct, hold and erase, for a transcript's page. */
export function RecordingMenu({ artifact }: { artifact: Artifact }): ReactNode {
  const t = useRecordingText();
  const { id, legal_hold } = artifact;
  const [asking, ask] = useState<'correct' | 'hold'>();
  const close = (): void => ask(undefined);
  const preview = useMutation({ mutationFn: () => withPin(() => api.custody.previewErasure.query({ id })) });
  const holding = legal_hold ? 'lift' : 'hold';
  const HoldIcon = legal_hold ? IconLockOpen : IconLock;
  return (
    <>
      {legal_hold && (
        <Badge color="orange" leftSection={<IconLock size={13} />}>
          {t('held')}
        </Badge>
      )}
      <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false} styles={{ item: { minHeight: 42 } }}>
        <Menu.Target>
          <ActionIcon aria-label={t('menu')} title={t('menu')}>
            <IconDots size={20} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconTag size={18} />} onClick={() => ask('correct')}>
            {t('correct')}
          </Menu.Item>
          <Menu.Item leftSection={<HoldIcon size={18} />} onClick={() => ask('hold')}>
            {t(holding)}
          </Menu.Item>
          <Menu.Item leftSection={<IconTrash size={18} />} disabled={legal_hold} onClick={() => preview.mutate()}>
            {t('erase')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking === 'correct' && <CorrectionDialog artifact={artifact} onClose={close} />}
      {asking === 'hold' && (
        <Dialog
          title={t(holding)}
          confirm={t(holding)}
          onConfirm={() => api.custody.hold.mutate({ id, held: !legal_hold })}
          onClose={close}
        >
          {t(`${holding}Detail`)}
        </Dialog>
      )}
      {preview.data && <ErasureDialog preview={preview.data} onClose={preview.reset} />}
    </>
  );
}

function CorrectionDialog({
  artifact: { id, labels },
  onClose,
}: {
  artifact: Artifact;
  onClose: () => void;
}): ReactNode {
  const t = useRecordingText();
  const common = useCommonText();
  const { sites } = useSettings();
  const form = useForm({ initialValues: { site: labels.site ?? '', shift: labels.shift ?? '' } });
  const known = { site: sites, shift: sites.find(({ name }) => name === form.values.site)?.shifts ?? [] };
  return (
    <Dialog title={t('correct')} onConfirm={() => api.custody.relabel.mutate({ id, ...form.values })} onClose={onClose}>
      <SimpleGrid cols={2}>
        {(['site', 'shift'] as const).map((label) => (
          <Autocomplete
            key={label}
            label={common(label)}
            required
            data={[...new Set(known[label].map(({ name }) => name))]}
            filter={({ options }) => options}
            {...form.getInputProps(label)}
          />
        ))}
      </SimpleGrid>
      <Text c="dimmed">{t('correctDetail')}</Text>
    </Dialog>
  );
}

interface ErasureDialogProps {
  preview: Outputs['custody']['previewErasure'];
  onClose: () => void;
}

function ErasureDialog({ preview, onClose }: ErasureDialogProps): ReactNode {
  const t = useRecordingText();
  const [, navigate] = useLocation();
  // The transcript's page goes at once, while clearing the backups can take minutes, so the receipt's page does the waiting.
  const erase = async (): Promise<void> => {
    const receipt = api.custody.erase.mutate({ id: preview.id });
    receipt.catch(() => {});
    useErasure.setState({ receipt });
    navigate(`/settings/receipts/${preview.id}`, { replace: true });
  };
  return (
    <Dialog title={t('eraseTitle')} confirm={t('eraseForGood')} size="lg" dangerous onConfirm={erase} onClose={onClose}>
      {preview.held ? <Alert color="orange">{t('isHeld')}</Alert> : <Text>{t('eraseDetail')}</Text>}
      <ReceiptDetails receipt={preview} />
    </Dialog>
  );
}
