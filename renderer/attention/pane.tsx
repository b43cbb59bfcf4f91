import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './attention.module.css';
import { KEYS } from './choices.ts';

/** The right-hand side. Its buttons stay in one place, however long the content is. */
export function Pane({
  label,
  buttons,
  children,
}: {
  label: string;
  buttons: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={classes.pane} aria-label={label}>
      <div className={classes.content} tabIndex={0}>
        <Stack maw={760} gap="sm">
          {children}
        </Stack>
      </div>
      <Group className={classes.buttons} gap="xs">
        {buttons}
      </Group>
    </section>
  );
}

export function KeyHint({ children }: { children: string }): ReactNode {
  return (
    <kbd className={classes.key} aria-hidden>
      {children}
    </kbd>
  );
}

export function ChoiceButton({
  side,
  onClick,
  children,
}: {
  side?: 'yes' | 'no';
  onClick: () => void;
  children: string;
}): ReactNode {
  return (
    <Button
      variant={side === 'yes' ? 'filled' : 'default'}
      aria-keyshortcuts={side && KEYS[side]}
      rightSection={side && <KeyHint>{KEYS[side]}</KeyHint>}
      // The second half of a double click would land on the next row's button.
      onClick={({ detail: clicks }) => clicks < 2 && onClick()}
    >
      {children}
    </Button>
  );
}
