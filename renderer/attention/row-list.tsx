import { Checkbox, Text } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';
import classes from './attention.module.css';
import { useText } from './messages.ts';
import { RowFacts } from './row-facts.tsx';
import { isHazard, type Row } from './rows.ts';
import { showRow, tickOnly, toggleTick, useView } from './view.ts';

const ROW_HEIGHT = 68;

export function RowList({ rows, index: currentIndex }: { rows: Row[]; index: number }): ReactNode {
  const t = useText();
  const ticked = useView((view) => view.ticked);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => list.scrollToIndex(currentIndex), [list, currentIndex]);

  // Once the list has the focus, the focus moves with the current row.
  useEffect(() => {
    if (scroller.current?.contains(document.activeElement))
      scroller.current.querySelector<HTMLElement>('[aria-current] > :last-child')?.focus();
  }, [currentIndex]);

  function open(index: number, extendsTicks: boolean): void {
    const range = rows.slice(Math.min(index, currentIndex), Math.max(index, currentIndex) + 1);
    tickOnly(extendsTicks ? [...ticked, ...range.map(({ key }) => key)] : []);
    showRow(rows[index]?.key);
  }

  return (
    <div ref={scroller} className={classes.list}>
      <ul aria-label={t('title')} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]!;
          const isCurrent = index === currentIndex;
          // Tab stops at the current row only, and the arrow keys move between rows.
          const tabIndex = isCurrent ? 0 : -1;
          return (
            <li
              key={row.key}
              aria-current={isCurrent || undefined}
              data-hazard={isHazard(row) || undefined}
              style={{ top: start, height: ROW_HEIGHT }}
            >
              <Checkbox.Card
                className={classes.tick}
                withBorder={false}
                tabIndex={tabIndex}
                aria-label={t('tick', { title: row.title })}
                checked={ticked.has(row.key)}
                onClick={() => toggleTick(row.key)}
              >
                <Checkbox.Indicator size="xs" radius="sm" />
              </Checkbox.Card>
              <button className={classes.open} tabIndex={tabIndex} onClick={({ shiftKey }) => open(index, shiftKey)}>
                <Text fw={550} truncate mb={4}>
                  {row.title}
                </Text>
                <RowFacts row={row} brief />
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
