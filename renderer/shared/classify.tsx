import { type ButtonProps, NativeSelect, Radio, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FindingView } from '../../main/api/views.ts';
import { api } from './api.ts';
import { TOPICS } from './badges.tsx';
import { Dialog, DialogButton } from './dialog.tsx';
import { useFindingText } from './finding-messages.ts';
import { useCommonText } from './messages.ts';

export interface Judgement<Class> {
  class: Class;
  topic: FindingView['topic'];
}

interface FieldsProps<Class> {
  classes: Class[];
  value: Judgement<Class>;
  onChange: (value: Judgement<Class>) => void;
}

export function ClassFields<Class extends FindingView['class']>({
  classes,
  value,
  onChange,
}: FieldsProps<Class>): ReactNode {
  const t = useFindingText();
  const common = useCommonText();
  return (
    <>
      <Radio.Group
        size="md"
        label={t('class')}
        value={value.class}
        onChange={(chosen) => onChange({ ...value, class: chosen as Class })}
      >
        <Stack gap="sm" mt="xs">
          {classes.map((name: FindingView['class']) => (
            <Radio key={name} value={name} label={common(name)} description={t(name)} />
          ))}
        </Stack>
      </Radio.Group>
      <NativeSelect
        label={t('topic')}
        data={TOPICS.map((topic) => ({ value: topic, label: common(topic) }))}
        value={value.topic}
        onChange={({ target }) => onChange({ ...value, topic: target.value as FindingView['topic'] })}
      />
    </>
  );
}

export function ReclassifyButton({ finding, ...button }: { finding: FindingView } & ButtonProps): ReactNode {
  const t = useFindingText();
  return (
    <DialogButton
      label={t('reclassify')}
      variant="subtle"
      color="gray"
      {...button}
      dialog={(close) => <ReclassifyDialog finding={finding} onClose={close} />}
    />
  );
}

function ReclassifyDialog({ finding, onClose }: { finding: FindingView; onClose: () => void }): ReactNode {
  const [judged, setJudged] = useState({ class: finding.class, topic: finding.topic });
  return (
    <Dialog
      title={finding.title}
      onClose={onClose}
      onConfirm={() => api.findings.reclassify.mutate({ id: finding.id, ...judged })}
    >
      <ClassFields classes={['action', 'suggestion', 'info']} value={judged} onChange={setJudged} />
    </Dialog>
  );
}
