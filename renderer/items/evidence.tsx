import { Anchor, Badge, Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { ItemDetail, MentionView } from '../../main/api/item-views.ts';
import { trpc } from '../shared/api.ts';
import { OutcomeBadge } from '../shared/badges.tsx';
import { notifyDone } from '../shared/failures.ts';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { Row, Rows, Section } from '../shared/section.tsx';
import { JoinButton } from './join.tsx';
import { Ending } from './marks.tsx';
import { useText } from './messages.ts';

/** Every mention of the matter, oldest first, with a line wherever it had ended before. */
export function Evidence({ item }: { item: ItemDetail }): ReactNode {
  const t = useText();
  const { mentions, earlier } = item;
  return (
    <Section title={t('evidence')} actions={<JoinButton item={item} />}>
      <Rows>
        {mentions.map((mention, index) => {
          const isLast = mentions[index + 1]?.item_id !== mention.item_id;
          const ended = isLast && earlier.find(({ id }) => id === mention.item_id);
          return (
            <Fragment key={mention.id}>
              <Said mention={mention} canSplit={index > 0} />
              {ended && (
                <Text size="sm" c="dimmed" bg="var(--surface)">
                  <Ending item={ended} />
                </Text>
              )}
            </Fragment>
          );
        })}
      </Rows>
    </Section>
  );
}

function Said({ mention, canSplit }: { mention: MentionView; canSplit: boolean }): ReactNode {
  const t = useText();
  const format = useFormat();
  const split = useMutation(trpc.findings.split.mutationOptions({ onSuccess: () => notifyDone(t('splitDone')) }));
  const { id, artifact_id, cues, shift, shift_date, role, outcome, quote, awaits_review } = mention;
  const action = canSplit && (
    <Button
      variant="subtle"
      color="gray"
      className="no-print"
      loading={split.isPending}
      onClick={() => split.mutate({ id })}
    >
      {t('split')}
    </Button>
  );
  return (
    <Row actions={action}>
      <Group gap="xs">
        <Anchor component={Link} href={transcriptRoute(artifact_id, cues[0])} size="sm" fw={550}>
          {format.shift({ shift: shift ?? undefined, shift_date })}
        </Anchor>
        {outcome && <OutcomeBadge outcome={outcome} />}
        {role === 'repeat' && !outcome && <Badge color={awaits_review ? 'red' : 'gray'}>{t('joined')}</Badge>}
        {role === 'fix' && <Badge color="green">{t('saidFixed')}</Badge>}
        <Text size="sm" c="dimmed">
          {outcome?.decided_by}
        </Text>
      </Group>
      <Text component="blockquote" mt={4}>
        <q>{quote}</q>
      </Text>
    </Row>
  );
}
