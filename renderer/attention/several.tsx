import { Button, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCommonText } from '../shared/messages.ts';
import { Rows } from '../shared/section.tsx';
import { choicesFor } from './choices.ts';
import { useText } from './messages.ts';
import { ChoiceButton, Pane } from './pane.tsx';
import { RowFacts } from './row-facts.tsx';
import type { Row } from './rows.ts';
import { tickOnly } from './view.ts';

const LISTED = 30;

export function Several({ rows, onAnswer }: { rows: Row[]; onAnswer: (side: 'yes' | 'no') => void }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const title = t('ticked', { count: rows.length });

  /** Says all that it will do, such as "Approve (1), Accept (3)". */
  function button(side: 'yes' | 'no'): ReactNode {
    const verbs = Map.groupBy(
      rows.flatMap((row) => choicesFor(row)[side] ?? []),
      (verb) => verb,
    );
    const label = [...verbs].map(([verb, { length }]) => `${t(verb)} (${length})`).join(', ');
    return (
      label && (
        <ChoiceButton side={side} onClick={() => onAnswer(side)}>
          {label}
        </ChoiceButton>
      )
    );
  }

  return (
    <Pane
      label={title}
      buttons={
        <>
          {button('yes')}
          {button('no')}
        </>
      }
    >
      <Group justify="space-between">
        <Title order={2}>{title}</Title>
        <Button variant="subtle" color="gray" onClick={() => tickOnly([])}>
          {common('cancel')}
        </Button>
      </Group>
      <Rows>
        {rows.slice(0, LISTED).map((row) => (
          <div key={row.key}>
            <Text mb={4}>{row.title}</Text>
            <RowFacts row={row} />
          </div>
        ))}
      </Rows>
      {rows.length > LISTED && <Text c="dimmed">{t('andMore', { count: rows.length - LISTED })}</Text>}
    </Pane>
  );
}
