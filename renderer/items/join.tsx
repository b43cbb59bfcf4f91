import { Select } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { ItemDetail } from '../../main/api/item-views.ts';
import { api, trpc } from '../shared/api.ts';
import { Dialog, DialogButton } from '../shared/dialog.tsx';
import { notifyDone } from '../shared/failures.ts';
import { useFindingText } from '../shared/finding-messages.ts';
import { Lookalike } from '../shared/lookalike.tsx';
import { useText } from './messages.ts';

/** How many items the list shows until typing narrows it. */
const SHOWN = 50;

export function ItemLookalike({ item }: { item: ItemDetail }): ReactNode {
  return <Lookalike findingId={firstFinding(item)} onJoined={useMoveOn()} />;
}

export function JoinButton({ item }: { item: ItemDetail }): ReactNode {
  const t = useText();
  if (item.ended_at) return null;
  return (
    <DialogButton
      label={t('joinOther')}
      variant="subtle"
      color="gray"
      className="no-print"
      dialog={(close) => <JoinDialog item={item} onClose={close} />}
    />
  );
}

function JoinDialog({ item, onClose }: { item: ItemDetail; onClose: () => void }): ReactNode {
  const t = useText();
  const findingText = useFindingText();
  const moveOn = useMoveOn();
  const { data: others = [] } = useQuery(trpc.items.joinable.queryOptions({ id: item.id }));
  const [chosen, setChosen] = useState<string | null>(null);
  const join = async (): Promise<void> => {
    await api.findings.join.mutate({ id: firstFinding(item), item_id: chosen ?? '' });
    notifyDone(findingText('joined'));
    moveOn(chosen!);
  };
  return (
    <Dialog title={t('joinOther')} confirm={findingText('join')} onClose={onClose} onConfirm={join}>
      <Select
        label={t('joinTarget')}
        description={t('joinDetail')}
        nothingFoundMessage={t('noMatch')}
        data={others.map(({ id, title }) => ({ value: id, label: title }))}
        value={chosen}
        onChange={setChosen}
        limit={SHOWN}
        searchable
        required
      />
    </Dialog>
  );
}

/** A joined item is gone, so the one that remains takes its place in the window's history. */
function useMoveOn(): (itemId: string) => void {
  const [, navigate] = useLocation();
  return (itemId) => navigate(`/items/${itemId}`, { replace: true });
}

function firstFinding({ id, mentions }: ItemDetail): string {
  return mentions.find(({ item_id, role }) => item_id === id && role !== 'fix')!.id;
}
