import { Alert, Button, Group, Switch } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconAlertTriangle, IconPlayerPlay } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api } from '../shared/api.ts';
import { Dialog } from '../shared/dialog.tsx';
import { useLabels } from '../shared/label-fields.tsx';
import { ACCOUNT_SCOPE_GRANT, criteriaOf, type Flow, isEvaluation, useFlowName } from './flow-words.ts';
import { useText } from './messages.ts';
import { RecordingFields, recordingPayload } from './recording-fields.tsx';

export function FlowControls({ flow }: { flow: Flow }): ReactNode {
  return (
    <Group wrap="nowrap">
      <RunNow flow={flow} />
      <FlowSwitch flow={flow} />
    </Group>
  );
}

/** An evaluation that is turned on for the first time says what it is granted. */
function FlowSwitch({ flow }: { flow: Flow }): ReactNode {
  const t = useText();
  const name = useFlowName()(flow.name);
  const { slug, enabled } = flow;
  const [asking, { open, close }] = useDisclosure();
  const toggle = useMutation({ mutationFn: () => api.flows[enabled ? 'disable' : 'enable'].mutate({ slug }) });
  const needsGrant = isEvaluation(flow) && !flow.scope_chosen;
  return (
    <>
      <Switch
        w={84}
        aria-label={name}
        label={t(enabled ? 'on' : 'off')}
        checked={enabled}
        onChange={() => (needsGrant ? open() : toggle.mutate())}
      />
      {asking && (
        <Dialog
          title={t('turnOnTitle', { name })}
          confirm={t('turnOn')}
          onConfirm={() => api.flows.enable.mutate({ slug, scope: 'account', grantAccountScope: true })}
          onClose={close}
        >
          {t('grants')}
        </Dialog>
      )}
    </>
  );
}

function RunNow({ flow }: { flow: Flow }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const [asking, { open, close }] = useDisclosure();
  const start = async (payload: Record<string, unknown> = {}): Promise<void> => {
    const { run_id } = await api.runs.start.mutate({ flow: flow.slug, payload });
    navigate(`/flows/runs/${run_id}`);
  };
  const atOnce = useMutation({ mutationFn: () => start() });
  if (!flow.enabled) return null;
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconPlayerPlay size={18} />}
        loading={atOnce.isPending}
        onClick={() => (isEvaluation(flow) || flow.schedule_config ? atOnce.mutate() : open())}
      >
        {t('runNow')}
      </Button>
      {asking && <RecordingDialog onStart={start} onClose={close} />}
    </>
  );
}

interface RecordingDialogProps {
  onStart: (payload: Record<string, unknown>) => Promise<void>;
  onClose: () => void;
}

function RecordingDialog({ onStart, onClose }: RecordingDialogProps): ReactNode {
  const t = useText();
  const { labels, change } = useLabels();
  const values = { audio_ref: '', ...labels };
  return (
    <Dialog
      title={t('runNow')}
      confirm={t('runNow')}
      size="xl"
      onConfirm={() => onStart(recordingPayload(values))}
      onClose={onClose}
    >
      <RecordingFields values={values} onChange={change} />
    </Dialog>
  );
}

/** Why a flow that is on would quietly do less than it seems to. */
export function FlowWarnings({ flow }: { flow: Flow }): ReactNode {
  const t = useText();
  const readsAll = criteriaOf(flow).scope === 'account' && flow.grants.includes(ACCOUNT_SCOPE_GRANT);
  const warnings = [
    isEvaluation(flow) && !readsAll && t('readsNothing'),
    flow.missing_tools.length > 0 && t('missingTools', { tools: flow.missing_tools.join(', ') }),
  ].filter(Boolean);
  if (!flow.enabled || !warnings.length) return null;
  return (
    <Alert color="orange" role="note" py="xs" icon={<IconAlertTriangle size={18} />}>
      {warnings.join(' ')}
    </Alert>
  );
}
