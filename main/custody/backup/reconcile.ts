import { timestamp } from '../../base/clock.ts';
import { setHold } from '../holds.ts';
import { Ledger } from '../ledger.ts';
import type { Parts } from '../parts.ts';
import { erase } from '../removal.ts';
import { changeState, noteRemoval } from '../state.ts';
import type { Restore } from './restore.ts';
import { settleSent } from './sent-actions.ts';

/** Brings a restored store up to what has happened in the world since its backup was taken. */
export function reconcile(parts: Parts, { backup, by, has_ledger }: Restore): void {
  const { db, audit, dataFolder, clock } = parts;
  const ledger = new Ledger(dataFolder);
  db.transaction(() => {
    for (const { target, receipt } of ledger.entries('erasure')) {
      // Staging took out all but an erasure that came while the restore was under way.
      if (db.value('SELECT 1 FROM erasures WHERE id = ?', receipt.id)) continue;
      erase(db, target);
      db.insert('erasures', { id: receipt.id, receipt, remains: { target, refs: [] } });
    }
    for (const { id, held } of ledger.entries('hold')) setHold(db, id, held);

    const detail = 'This was waiting when the restored backup was taken, and may have been sent or withdrawn since.';
    db.run(`UPDATE deliveries SET state = 'unknown', detail = ? WHERE state IN ('waiting', 'stale')`, detail);
    const latest = new Map(ledger.entries('action').map((action) => [action.request_id, action]));
    for (const action of latest.values()) settleSent(parts, action);
    if (!has_ledger) {
      const caution = ` Restored from a backup of ${backup.created_at}: check that it has not been sent since.`;
      db.run(
        `UPDATE requests SET body = json_set(body, '$.reasoning', (body ->> 'reasoning') || ?)
         WHERE in_attention AND body -> 'call' IS NOT NULL`,
        caution,
      );
    }

    // The backup's idea of the time is old, which is no leap of the clock.
    changeState(db, { clock_seen_at: timestamp(clock()), backup_at: backup.created_at });
    noteRemoval(db);
    audit.record(by, 'backup.restored', backup.path, { taken_at: backup.created_at });
  });
}
