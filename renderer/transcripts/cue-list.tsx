import { Button } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { FindingView } from '../../main/api/views.ts';
import { clockTime } from '../shared/format.ts';
import type { Draft } from './drafts.ts';
import type { Cue } from './find.ts';
import { useText } from './messages.ts';
import classes from './transcript.module.css';
import { Words } from './words.tsx';

interface Props {
  cues: Cue[];
  draft: Draft;
  findings: FindingView[];
  terms: string[];
  current: number;
  visited: object;
  goTo: (index: number) => void;
  isPlaying: boolean;
  /** Whether the list keeps the current cue in view. Scrolling by hand turns that off. */
  follows: boolean;
  setFollows: (follows: boolean) => void;
}

export function CueList({
  cues,
  draft,
  findings,
  terms,
  current,
  visited,
  goTo,
  isPlaying,
  follows,
  setFollows,
}: Props): ReactNode {
  const t = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: cues.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 48,
    overscan: 6,
    scrollPaddingStart: 96,
    scrollPaddingEnd: 144,
    paddingEnd: 64,
  });
  useEffect(() => {
    if (follows && current >= 0) list.scrollToIndex(current);
  }, [list, follows, current, visited]);

  // Hazards go in last, so that theirs is the mark on a cue with two findings.
  const topics = useMemo(() => {
    const open = findings.filter((finding) => finding.class !== 'info');
    const ordered = [...open, ...open.filter(({ topic }) => topic === 'safety')];
    return new Map(ordered.flatMap(({ cues: numbers, topic }) => numbers.map((number) => [number - 1, topic])));
  }, [findings]);

  const letGo = (): void => setFollows(false);
  return (
    <div className={classes.cues}>
      <div ref={scroller} className={classes.scroller} onWheel={letGo} onTouchMove={letGo}>
        <ol aria-label={t('cues')} style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <li
              key={index}
              ref={list.measureElement}
              data-index={index}
              data-corrected={draft.some((edit) => edit.cue === index + 1) || undefined}
              aria-current={index === current || undefined}
              style={{ top: start }}
            >
              <CueLine
                {...{ index, terms, goTo }}
                cue={cues[index]!}
                topic={topics.get(index)}
                namesSpeaker={cues[index]!.speaker !== cues[index - 1]?.speaker}
              />
            </li>
          ))}
        </ol>
      </div>
      {isPlaying && !follows && (
        <Button className={classes.follow} radius="xl" onClick={() => setFollows(true)}>
          {t('follow')}
        </Button>
      )}
    </div>
  );
}

interface LineProps extends Pick<Props, 'terms' | 'goTo'> {
  cue: Cue;
  index: number;
  topic?: string;
  namesSpeaker: boolean;
}

const CueLine = memo(function CueLine({ cue, index, topic, namesSpeaker, terms, goTo }: LineProps): ReactNode {
  return (
    // Dragging over words selects them for copying, and goes nowhere.
    <div className={classes.cue} data-topic={topic} onClick={() => getSelection()?.toString() || goTo(index)}>
      <button className={classes.clock}>{cue.start === undefined ? index + 1 : clockTime(cue.start)}</button>
      <p>
        {namesSpeaker && cue.speaker && <b>{cue.speaker}</b>}
        <Words text={cue.text} terms={terms} unsure={cue.unsure} />
      </p>
    </div>
  );
});
