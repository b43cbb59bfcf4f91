import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { clockTime } from '../shared/format.ts';
import { useText } from './messages.ts';
import classes from './recording.module.css';
import { useTake } from './use-take.ts';

/** Nobody in the room should be recorded without seeing it, whichever screen is open. */
export function RecordingMark(): ReactNode {
  const t = useText();
  const take = useTake();
  if (!take?.active) return null;
  const isLive = take.state === 'recording';
  return (
    <>
      {isLive && <div className={classes.frame} />}
      <Button
        component={Link}
        href="/"
        color="red"
        variant={isLive ? 'filled' : 'light'}
        className={classes.time}
        leftSection={isLive && <span className={classes.dot} />}
      >
        {`${t(isLive ? 'recording' : 'paused')} · ${clockTime(take.seconds)}`}
      </Button>
    </>
  );
}
