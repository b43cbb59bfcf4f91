import { Alert, Anchor, Button } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { trpc } from './api.ts';
import { notifyDone } from './failures.ts';
import { useFindingText } from './finding-messages.ts';
import { MatterTicket } from './matter.tsx';
import { Row } from './section.tsx';

interface Props {
  findingId: string;
  /** Is given the item that remains. */
  onJoined?: (itemId: string) => void;
}

/** Offers a join that the analyst was not sure enough to make. Shows nothing if there is none. */
export function Lookalike({ findingId: id, onJoined }: Props): ReactNode {
  const t = useFindingText();
  const { data: item } = useQuery(trpc.findings.lookalike.queryOptions({ id }));
  const join = useMutation(
    trpc.findings.join.mutationOptions({
      onSuccess(_finding, { item_id }) {
        notifyDone(t('joined'));
        onJoined?.(item_id);
      },
    }),
  );
  if (!item) return null;
  const action = (
    <Button variant="default" loading={join.isPending} onClick={() => join.mutate(item.join)}>
      {t('join')}
    </Button>
  );
  return (
    <Alert color="blue" role="status" py="sm" className="no-print">
      <Row actions={action}>
        {t('lookalike')}{' '}
        <Anchor component={Link} href={`/items/${item.id}`} inherit fw={600} underline="always">
          {item.title}
        </Anchor>
        <MatterTicket ticket={item.ticket} />
      </Row>
    </Alert>
  );
}
