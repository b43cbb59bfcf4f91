import { Autocomplete, Blockquote, Checkbox, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api } from '../shared/api.ts';
import { ClassFields, type Judgement } from '../shared/classify.tsx';
import { Dialog } from '../shared/dialog.tsx';
import { notifyDone } from '../shared/failures.ts';
import type { corrected } from './drafts.ts';
import type { Cue } from './find.ts';
import { useText } from './messages.ts';

interface CueProps {
  cues: Cue[];
  index: number;
  onClose: () => void;
}

export function CorrectDialog({
  cues,
  index,
  onCorrect,
  onClose,
}: CueProps & { onCorrect: (typed: Parameters<typeof corrected>[2]) => Promise<unknown> }): ReactNode {
  const t = useText();
  const cue = cues[index]!;
  const [typed, setTyped] = useState({ text: cue.text, speaker: cue.speaker ?? '', renames: false });
  return (
    <Dialog
      title={t('correctTitle')}
      size="lg"
      confirm={t('apply')}
      onClose={onClose}
      onConfirm={() => onCorrect(typed)}
    >
      <Textarea
        data-autofocus
        label={t('cues')}
        required
        withAsterisk={false}
        autosize
        minRows={2}
        maxRows={10}
        value={typed.text}
        onChange={({ target }) => setTyped({ ...typed, text: target.value })}
        onKeyDown={(event) => {
          // A cue is one line, so Enter is free to confirm.
          if (event.key !== 'Enter') return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <Autocomplete
        label={t('speaker')}
        maxLength={64}
        limit={8}
        data={[...new Set(cues.flatMap(({ speaker }) => speaker ?? []))]}
        value={typed.speaker}
        onChange={(speaker) => setTyped({ ...typed, speaker })}
      />
      {cue.speaker && typed.speaker !== cue.speaker && (
        <Checkbox
          label={t('rename', { name: cue.speaker })}
          checked={typed.renames}
          onChange={({ target }) => setTyped({ ...typed, renames: target.checked })}
        />
      )}
    </Dialog>
  );
}

export function RaiseDialog({ id, cues, index, onClose }: CueProps & { id: string }): ReactNode {
  const t = useText();
  const [judged, setJudged] = useState<Judgement<'action' | 'suggestion'>>({ class: 'action', topic: 'safety' });
  const [title, setTitle] = useState('');

  async function raise(): Promise<void> {
    await api.findings.raise.mutate({ transcript_id: id, cues: [index + 1], ...judged, title });
    notifyDone(t('raised'));
  }

  return (
    <Dialog title={t('raiseTitle')} size="lg" confirm={t('raise')} onClose={onClose} onConfirm={raise}>
      <Blockquote p="sm">{cues[index]?.text}</Blockquote>
      <ClassFields classes={['action', 'suggestion']} value={judged} onChange={setJudged} />
      <TextInput
        label={t('findingTitle')}
        maxLength={200}
        value={title}
        onChange={({ target }) => setTitle(target.value)}
      />
    </Dialog>
  );
}
