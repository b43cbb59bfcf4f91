import { Button, Group, Text } from '@mantine/core';
import { IconFlag, IconPencil } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { api, trpc } from '../shared/api.ts';
import { notifyDone } from '../shared/failures.ts';
import { useKeys } from '../shared/keys.ts';
import { transcriptRoute } from '../shared/links.ts';
import { CorrectDialog, RaiseDialog } from './cue-dialogs.tsx';
import { corrected, type Draft } from './drafts.ts';
import type { Cue } from './find.ts';
import { useText } from './messages.ts';
import { setOffers } from './offers.ts';
import classes from './transcript.module.css';

interface Props {
  id: string;
  /** With the draft's corrections. */
  cues: Cue[];
  draft: Draft;
  current: number;
  /** Called before a dialog opens. */
  pause: () => void;
}

/** What can be done with the current cue, and with the corrections so far. */
export function CueBar({ id, cues, draft, current, pause }: Props): ReactNode {
  const t = useText();
  const hasDraft = draft.length > 0;
  const [dialog, setDialog] = useState<{ kind: 'correct' | 'raise'; index: number }>();
  const close = (): void => setDialog(undefined);

  function open(kind: 'correct' | 'raise'): void {
    pause();
    if (current >= 0) setDialog({ kind, index: current });
  }
  useKeys({ e: () => open('correct'), r: () => hasDraft || open('raise') });

  return (
    <Group className={classes.bar} gap={4}>
      {current < 0 ? (
        <Text size="sm" c="dimmed" pl="sm">
          {t('chooseCue')}
        </Text>
      ) : (
        <>
          <Button variant="subtle" px="sm" leftSection={<IconPencil size={18} />} onClick={() => open('correct')}>
            {t('correct')}
          </Button>
          {!hasDraft && (
            <Button variant="subtle" px="sm" leftSection={<IconFlag size={18} />} onClick={() => open('raise')}>
              {t('raise')}
            </Button>
          )}
        </>
      )}
      {hasDraft && <SaveDraft id={id} draft={draft} current={current} />}
      {dialog?.kind === 'correct' && (
        <CorrectDialog
          cues={cues}
          index={dialog.index}
          onClose={close}
          onCorrect={(typed) => api.corrections.addToDraft.mutate({ id, cues: corrected(cues, dialog.index, typed) })}
        />
      )}
      {dialog?.kind === 'raise' && <RaiseDialog id={id} cues={cues} index={dialog.index} onClose={close} />}
    </Group>
  );
}

function SaveDraft({ id, draft, current }: { id: string; draft: Draft; current: number }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const discard = useMutation(trpc.corrections.discardDraft.mutationOptions());
  const save = useMutation(
    trpc.corrections.save.mutationOptions({
      onSuccess({ artifact, offers }) {
        setOffers(artifact.id, offers);
        notifyDone(t('saved'));
        navigate(transcriptRoute(artifact.id, current + 1), { replace: true });
      },
    }),
  );
  return (
    <>
      <Button variant="subtle" color="gray" ml="auto" px="sm" onClick={() => discard.mutate({ id })}>
        {t('discard')}
      </Button>
      <Button loading={save.isPending} onClick={() => save.mutate({ id, cues: draft })}>
        {t('saveDraft', { count: draft.length })}
      </Button>
    </>
  );
}
