import { rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { DAY, timestamp } from '../base/clock.ts';
import { LIST } from './family.ts';
import type { Parts } from './parts.ts';

const EMPTY_RUNS = 30 * DAY;
const TOOL_CALLS = 90 * DAY;
const BATCH = 200;

/** Removes what an hourly flow piles up over the years, and nobody looks at again. */
export async function keepHouse(parts: Parts, signal: AbortSignal): Promise<void> {
  const { db, clock } = parts;
  await removeEmptyRuns(parts, signal);
  const sql = `DELETE FROM audit WHERE seq IN (SELECT seq FROM audit WHERE event = 'tool.called' AND at < ? LIMIT 5000)`;
  while (!signal.aborted && db.run(sql, timestamp(clock(), -TOOL_CALLS)).changes) await setImmediate();
}

/** Runs that have ended, and stored, asked and evaluated nothing. */
async function removeEmptyRuns({ db, runner, clock }: Parts, signal: AbortSignal): Promise<void> {
  const isEmpty = `ended_at < ? AND NOT needs_attention
    AND NOT EXISTS (SELECT 1 FROM artifacts WHERE runtime_session_id = runs.id)
    AND NOT EXISTS (SELECT 1 FROM requests WHERE run_id = runs.id)
    AND NOT EXISTS (SELECT 1 FROM evaluations WHERE run_id = runs.id)`;
  const cutoff = timestamp(clock(), -EMPTY_RUNS);
  const old = db.values<string>(`SELECT id FROM runs WHERE ${isEmpty}`, cutoff);
  while (old.length && !signal.aborted) {
    const batch = old.splice(0, BATCH);
    // Folders first: a row with no folder is met again after a crash, and a folder with no row is not.
    await Promise.all(batch.map((id) => rm(runner.workspace(id), { recursive: true, force: true })));
    db.transaction(() => {
      db.run(`DELETE FROM notes WHERE to_session_id IN ${LIST}`, JSON.stringify(batch));
      db.run(`DELETE FROM runs WHERE id IN ${LIST} AND ${isEmpty}`, JSON.stringify(batch), cutoff);
    });
  }
}
