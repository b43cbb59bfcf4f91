import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ArtifactRow } from '../artifacts/artifact.ts';
import { notFound } from '../artifacts/store.ts';
import { Failure } from '../base/failure.ts';
import { attemptAll } from './attempt.ts';
import type { Backups } from './backup/backups.ts';
import { DAMAGED } from './backup/folder.ts';
import { familyOf, LIST, sessionsOf, withCopies } from './family.ts';
import { isHeld } from './holds.ts';
import type { Parts } from './parts.ts';
import { wakingRuns } from './quotes.ts';
import { type Receipt, transcribingRuns, withoutDetails, writeReceipt } from './receipt.ts';
import { compact, erase, type Target } from './removal.ts';
import { release } from './spool.ts';

/** `finished` is false while a file of ours may still hold its words. That is tried again each hour and at each start. */
export type ReceiptView = Receipt & { finished: boolean };

interface Erasure {
  id: string;
  receipt: Receipt;
  remains: { target: Target; refs: string[] } | null;
}

/** An erasure is one transaction, which also records what is left to do in files, so that a crash cannot cut it short. */
export class Erasures {
  readonly #parts: Parts;
  readonly #backups: Backups;

  constructor(parts: Parts, backups: Backups) {
    this.#parts = parts;
    this.#backups = backups;
  }

  /** The receipt that erasing would give. */
  preview(id: string, by: string): Receipt & { held: boolean } {
    const { family, receipt } = this.#plan(id, by);
    return { ...receipt, held: isHeld(this.#parts.db, family) };
  }

  /** From here on nobody can read it, and its actions are not sent. `finish` must follow. */
  begin(id: string, by: string): Receipt {
    const { db, audit, runs, runner } = this.#parts;
    const { family, receipt } = this.#plan(id, by);
    if (isHeld(db, family)) {
      const hint = 'This recording, a copy of it or a report that quotes it is under legal hold. Lift the hold first.';
      throw new Failure('legal_hold', hint);
    }
    const transcribing = transcribingRuns(this.#parts, family);
    const sessions = sessionsOf(db, family);
    const watched = db.values<string>(`SELECT id FROM watched WHERE run_id IN ${LIST}`, JSON.stringify(sessions));
    const target = { ids: family.map((member) => member.id), sessions, watched };
    const refs = transcribing.flatMap((run) => runs.audioRefs(run.id));
    wakingRuns(this.#parts, () => {
      erase(db, target);
      db.insert('erasures', { id: receipt.id, receipt: withoutDetails(receipt), remains: { target, refs } });
      audit.record(by, 'recording.erased', receipt.id, { artifacts: family.length });
    });
    for (const run of transcribing.map((before) => runs.get(before.id))) {
      if (run.cancelling && run.state === 'running') runner.cancel(run.id, by);
    }
    return receipt;
  }

  /** Every part of this can be repeated. */
  async finish(): Promise<void> {
    const { db, artifacts, runs, runner, dataFolder } = this.#parts;
    const sql = 'SELECT * FROM erasures WHERE remains IS NOT NULL';
    const open = db.all<Erasure>(sql).map(({ remains, ...erasure }) => ({ ...erasure, ...remains! }));
    if (!open.length) return;
    const refs = open.flatMap((erasure) => erasure.refs);
    const cancelled = open.flatMap(({ target }) => target.sessions).filter((id) => runs.find(id)?.cancelling);
    await attemptAll([
      () => open.forEach(({ target, receipt }) => this.#backups.remember({ type: 'erasure', target, receipt })),
      () => Promise.all(cancelled.map((id) => runner.settled(id))),
      () => artifacts.sweepAudio(0),
      () => rmSync(join(dataFolder, DAMAGED), { recursive: true, force: true }),
      () => release(this.#parts, refs),
      () => this.#backups.align(),
      () => compact(db),
    ]);
    for (const { id } of open) db.update('erasures', id, { remains: null });
  }

  get unfinished(): number {
    return this.#parts.db.value('SELECT count(*) FROM erasures WHERE remains IS NOT NULL') ?? 0;
  }

  /** Newest first. */
  receipts(): ReceiptView[] {
    const erasures = this.#parts.db.all<Erasure>('SELECT * FROM erasures ORDER BY rowid DESC');
    return erasures.map(({ receipt, remains }) => ({ ...receipt, finished: !remains }));
  }

  #plan(id: string, by: string): { family: ArtifactRow[]; receipt: Receipt } {
    const { db } = this.#parts;
    const root = familyOf(db, id)[0] ?? notFound();
    const family = withCopies(db, [id]);
    const receipt = writeReceipt(this.#parts, root.id, family, by);
    for (const where of this.#backups.unreachableSince(root.created_at))
      receipt.beyond_reach.push({ kind: 'backup', where, at: null });
    return { family, receipt };
  }
}
