import { type ReactNode, useEffect } from 'react';
import { useKeys } from '../shared/keys.ts';
import classes from './attention.module.css';
import { choicesFor } from './choices.ts';
import { decide, type Decision } from './decisions.ts';
import { Detail } from './detail.tsx';
import { RowList } from './row-list.tsx';
import type { Row } from './rows.ts';
import { Several } from './several.tsx';
import { showRow, tickOnly, toggleTick, useView } from './view.ts';

/** The list, and beside it the current row or the ticked ones. `rows` is not empty. */
export function Inbox({ rows }: { rows: Row[] }): ReactNode {
  const { currentKey, ticked, edits } = useView();
  const index = Math.max(
    0,
    rows.findIndex(({ key }) => key === currentKey),
  );
  const current = rows[index]!;
  const chosen = rows.filter(({ key }) => ticked.has(key));
  useEffect(() => showRow(current.key), [current.key]);

  function commit(decisions: Decision[]): void {
    if (!decisions.length) return;
    const gone = new Set(decisions.map(({ row }) => row.key));
    const stays = ({ key }: Row): boolean => !gone.has(key);
    void decide(decisions.map((decision) => ({ ...decision, edited: edits[decision.row.key]?.typed })));
    showRow((rows.slice(index).find(stays) ?? rows.findLast(stays))?.key);
    tickOnly([]);
  }

  function answer(side: 'yes' | 'no'): void {
    const verbs = (chosen.length ? chosen : [current]).map((row) => ({ row, verb: choicesFor(row)[side] }));
    commit(verbs.flatMap(({ row, verb }) => (verb ? [{ row, verb }] : [])));
  }

  function move(by: number, ticks = false): void {
    const next = rows[index + by] ?? current;
    showRow(next.key);
    if (ticks) tickOnly([...ticked, current.key, next.key]);
  }

  useKeys({
    'j ArrowDown': () => move(1),
    'k ArrowUp': () => move(-1),
    'shift+j shift+ArrowDown': () => move(1, true),
    'shift+k shift+ArrowUp': () => move(-1, true),
    x: () => toggleTick(current.key),
    'mod+a': () => tickOnly(rows.map(({ key }) => key)),
    Escape: () => tickOnly([]),
    // A key that is held down decides one row, not the whole list.
    a: ({ repeat }) => repeat || answer('yes'),
    d: ({ repeat }) => repeat || answer('no'),
  });

  return (
    <div className={classes.inbox}>
      <RowList rows={rows} index={index} />
      {chosen.length ? (
        <Several rows={chosen} onAnswer={answer} />
      ) : (
        <Detail key={current.key} row={current} onDecide={(verb, text) => commit([{ row: current, verb, text }])} />
      )}
    </div>
  );
}
