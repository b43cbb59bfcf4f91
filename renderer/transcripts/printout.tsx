import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { clockTime } from '../shared/format.ts';
import { Markdown } from '../shared/markdown.tsx';
import type { Cue } from './find.ts';
import classes from './transcript.module.css';

/** The screen holds only the cues in view, so paper gets a whole copy, made when printing starts. */
export function Printout({ summary, cues }: { summary: string | null; cues: Cue[] }): ReactNode {
  const [isPrinting, setIsPrinting] = useState(false);
  useWindowEvent('beforeprint', () => flushSync(() => setIsPrinting(true)));
  useWindowEvent('afterprint', () => setIsPrinting(false));
  if (!isPrinting) return null;
  return (
    <div className={`${classes.printout} print-only`}>
      {summary && <Markdown>{summary}</Markdown>}
      <hr />
      {cues.map(({ start, speaker, text }, index) => (
        <p key={index}>
          {start !== undefined && <time>{clockTime(start)}</time>} {speaker && <b>{speaker}:</b>} {text}
        </p>
      ))}
    </div>
  );
}
