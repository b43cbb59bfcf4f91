import { HOUR, timestamp } from '../base/clock.ts';
import { errorCode } from '../base/failure.ts';
import { Backups } from './backup/backups.ts';
import type { Backup } from './backup/folder.ts';
import { reconcile } from './backup/reconcile.ts';
import { commitRestore, discardRestore, type Restore, stageRestore } from './backup/restore.ts';
import { sentAction, settleIfSent } from './backup/sent-actions.ts';
import { inThread } from './backup/thread.ts';
import { Erasures, type ReceiptView } from './erasures.ts';
import { setHold } from './holds.ts';
import { keepHouse } from './housekeeping.ts';
import type { Parts } from './parts.ts';
import { applyRetention } from './retention.ts';
import { lookInOnSpool } from './spool.ts';
import { stateOf } from './state.ts';
import { observeClock, trustClock } from './trusted-time.ts';

/**
 * Looks after what is stored: retention, holds, erasure, backup, restore and export. Whatever reads or rewrites whole
 * files takes its turn in one queue, so that no backup can copy what an erasure has just taken out of the others.
 */
export class Custody {
  readonly backups: Backups;
  readonly erasures: Erasures;
  readonly #parts: Parts;
  readonly #stopping = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #choresDoneFor = '';
  #houseKeptOn = '';

  constructor(parts: Parts) {
    this.#parts = parts;
    this.backups = new Backups(parts);
    this.erasures = new Erasures(parts, this.backups);
    parts.findings.on('raised', (finding) => settleIfSent(parts, finding));
    parts.outbox.on('changed', (delivery) => {
      const action = sentAction(parts, delivery);
      if (action) this.backups.remember({ type: 'action', ...action });
    });
  }

  /** Finishes what the last engine left: a restore, before anything can be sent, and erasures. */
  resume(restore: Restore | undefined): void {
    if (restore) {
      reconcile(this.#parts, restore);
      discardRestore(this.#parts.dataFolder);
    }
    if (this.erasures.unfinished) void this.#chore(() => this.erasures.finish());
  }

  /** Does nothing until the hour or a setting has changed. */
  catchUp(): void {
    const { clock, settings } = this.#parts;
    const { last_labels, ...values } = settings.values;
    const occasion = JSON.stringify([Math.floor(clock().getTime() / HOUR), values]);
    if (occasion === this.#choresDoneFor) return;
    this.#choresDoneFor = occasion;
    void this.#chore(() => this.erasures.finish());
    void this.#chore(() => this.#retain());
    void this.#chore(async () => this.backups.isDue && this.backups.take('daily', 'schedule'));
    void this.#chore(() => lookInOnSpool(this.#parts));
  }

  /** Returns how many artifacts expired, or null while the clock is in doubt. */
  applyRetention(): Promise<number | null> {
    return this.#inTurn(() => this.#retain());
  }

  confirmClock(by: string): void {
    const { db, audit, clock } = this.#parts;
    trustClock(db, clock());
    audit.record(by, 'clock.confirmed', timestamp(clock()));
    this.#choresDoneFor = '';
  }

  hold(id: string, held: boolean, by: string): void {
    const { db, artifacts, audit, clock } = this.#parts;
    artifacts.get(id);
    db.transaction(() => {
      setHold(db, id, held);
      audit.record(by, held ? 'hold.placed' : 'hold.lifted', id);
      this.backups.remember({ type: 'hold', id, held, at: timestamp(clock()) });
    });
  }

  async erase(id: string, by: string): Promise<ReceiptView> {
    const receipt = this.erasures.begin(id, by);
    await this.#inTurn(() => this.erasures.finish()).catch((error: unknown) => this.#failed(error));
    return { ...receipt, finished: !this.erasures.unfinished };
  }

  backUp(by: string): Promise<Backup> {
    return this.#inTurn(() => this.backups.take('requested', by));
  }

  /** The next engine has the restored store. What it replaces is backed up first, so that it can be undone. */
  async restore(path: string, by: string): Promise<Backup> {
    const { db, dataFolder, reopen } = this.#parts;
    const restored = await this.#inTurn(async () => {
      // An erasure reaches the ledger when it is finished.
      await this.erasures.finish().catch((error: unknown) => this.#failed(error));
      const backup = await stageRestore(dataFolder, path);
      const restore = { backup, by, has_ledger: backup.store_id === stateOf(db).id, replaces_damaged: false };
      await this.backups.takeBeforeRestore().catch((error: unknown) => {
        restore.replaces_damaged = errorCode(error) === 'database_damaged';
        if (restore.replaces_damaged) return;
        discardRestore(dataFolder);
        throw error;
      });
      await commitRestore(dataFolder, restore);
      return backup;
    });
    await reopen?.();
    return restored;
  }

  export(folder: string, by: string): Promise<{ folder: string; files: number }> {
    return this.#inTurn(async () => (await import('./export.ts')).exportAll(this.#parts, folder, by));
  }

  /** Throws `database_damaged` unless every page is in order. */
  checkDatabase(): Promise<void> {
    return this.#inTurn(() => inThread('check', { folder: this.#parts.dataFolder }));
  }

  get isBusy(): boolean {
    return this.#queued > 0;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await this.#queue;
  }

  stop(): Promise<void> {
    this.#stopping.abort();
    return this.idle();
  }

  async #retain(): Promise<number | null> {
    const { db, clock } = this.#parts;
    const expired = observeClock(db, clock()) ? await this.#removeWhatIsOld() : null;
    await this.backups.align();
    return expired;
  }

  async #removeWhatIsOld(): Promise<number> {
    const { signal } = this.#stopping;
    const expired = await applyRetention(this.#parts, signal);
    const today = this.#parts.clock().toDateString();
    if (today !== this.#houseKeptOn) await keepHouse(this.#parts, signal);
    this.#houseKeptOn = today;
    await this.backups.prune();
    return expired;
  }

  /** Work that nobody waits for. It is skipped when the engine stops, since the next one comes to it. */
  async #chore(work: () => Promise<unknown>): Promise<void> {
    const unlessStopping = async (): Promise<unknown> => this.#stopping.signal.aborted || work();
    await this.#inTurn(unlessStopping).catch((error: unknown) => this.#failed(error));
  }

  #failed(error: unknown): void {
    this.#parts.log.error('Looking after the data failed', error);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#queued++;
    const done = this.#queue.then(work).finally(() => this.#queued--);
    this.#queue = done.catch(() => {});
    return done;
  }
}
