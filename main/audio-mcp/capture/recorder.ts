import { rmSync, statSync, writeFileSync } from 'node:fs';
import { Failure } from '../../base/failure.ts';
import { requireFreeSpace } from '../../base/files.ts';
import type { Gap, Recording, Spool, StopReason } from '../spool.ts';
import type { TranscriptionQueue } from '../transcription/queue.ts';
import { BYTES_PER_SECOND, capturedSeconds, CaptureWriter, createCapture } from './capture-file.ts';
import type { Level } from './hearing.ts';
import { type CaptureEvent, inCaptureProcess } from './process.ts';

export type NewCapture = Required<Pick<Recording, 'site' | 'shift' | 'consent_basis' | 'capture' | 'settings'>>;

/** A recording does not start without room for this much. */
const ROOM_SECONDS = 900;
/** A file that is removed when a take ends, so that even on a full disk there is room to write down why. */
const BALLAST = { name: 'ballast', bytes: 1 << 18 };
const ORDERLY: StopReason[] = ['requested', 'max_seconds', 'silence'];

interface ActiveTake {
  ref: string;
  controller: AbortController;
  /** What the recording becomes when the take is ended from here. */
  becomes: Recording['state'];
  ended?: Promise<void>;
  heard?: Partial<Level> & { device?: string };
}

/** Recordings from the microphone, one at a time. The microphone is open only in the state `recording`. */
export class Recorder {
  readonly #spool: Spool;
  readonly #queue: TranscriptionQueue;
  #active?: ActiveTake;

  constructor(spool: Spool, queue: TranscriptionQueue) {
    this.#spool = spool;
    this.#queue = queue;
  }

  async start(details: NewCapture): Promise<string> {
    await requireFreeSpace(
      this.#spool.folder,
      Math.min(ROOM_SECONDS, details.capture.max_seconds) * BYTES_PER_SECOND,
      'A recording',
    );
    const ref = this.#spool.reserve();
    const now = this.#spool.now().toISOString();
    try {
      createCapture(this.#spool.audioPath(ref));
      const audio = { mime_type: 'audio/wav', channels: 1, seconds: 0, recorded_at: now };
      this.#spool.save({ audio_ref: ref, source: 'microphone', state: 'paused', added_at: now, ...audio, ...details });
      await this.#beginTake(ref);
      return ref;
    } catch (error) {
      this.#spool.remove(ref);
      throw error;
    }
  }

  /** Continues a paused recording, or an interrupted one after its gap. */
  async resume(ref: string, device?: string): Promise<void> {
    const { state, capture, gaps = [] } = await this.#own(ref);
    if (state === 'recording') return;
    if (state === 'ready' || !capture)
      throw new Failure('recording_stopped', 'This recording has been stopped. Start a new one.');
    const seconds = (this.#spool.now().getTime() - statSync(this.#spool.audioPath(ref)).mtimeMs) / 1000;
    if (device) this.#spool.update(ref, { capture: { ...capture, device } });
    await this.#beginTake(ref);
    if (state === 'interrupted') this.#spool.update(ref, { gaps: gaps.with(-1, { ...gaps.at(-1)!, seconds }) });
  }

  async pause(ref: string): Promise<void> {
    await this.#own(ref);
    await this.#endTake(ref, 'paused');
  }

  async stop(ref: string): Promise<void> {
    await this.#own(ref);
    await this.#endTake(ref, 'ready');
    await this.recover();
    const { state, stop_reason = 'requested' } = this.#spool.get(ref);
    if (state !== 'ready') this.#spool.update(ref, { state: 'ready', stop_reason });
  }

  /** Makes a recording safe to remove. Needs no room on the disk, since removing is how room is made. */
  async giveUp(ref: string): Promise<void> {
    await this.#endTake(ref, 'ready');
    const release = await this.#lock(ref);
    if (!release) throw busy();
    release();
  }

  /** Until the take that is under way has ended. `signal` stops it. */
  async ended(ref: string, signal: AbortSignal): Promise<void> {
    const active = this.#active;
    if (active?.ref !== ref) return;
    if (signal.aborted) active.controller.abort();
    signal.addEventListener('abort', () => active.controller.abort());
    await active.ended;
  }

  /** The record with what only this server knows: how long its take is by now, and what the microphone hears. */
  current(recording: Recording): Recording & ActiveTake['heard'] {
    const active = this.#active;
    if (active?.ref !== recording.audio_ref) return recording;
    return { ...recording, ...active.heard, seconds: capturedSeconds(this.#spool.audioPath(active.ref)) };
  }

  /** Offers again what a server that has died was recording. A living one holds the recording's lock. */
  async recover(): Promise<void> {
    for (const { audio_ref: ref, state } of this.#spool.list()) {
      if (state !== 'recording' || ref === this.#active?.ref) continue;
      const release = await this.#lock(ref);
      if (!release) continue;
      try {
        if (this.#spool.find(ref)?.state !== 'recording') continue;
        new CaptureWriter(this.#spool.audioPath(ref)).close();
        this.#settle(ref, 'interrupted', 'crash');
      } finally {
        release();
      }
    }
  }

  async close(): Promise<void> {
    if (this.#active) await this.#endTake(this.#active.ref, 'interrupted');
  }

  async #own(ref: string): Promise<Recording> {
    await this.recover();
    const recording = this.#spool.get(ref);
    if (recording.state === 'recording' && this.#active?.ref !== ref) throw busy();
    return recording;
  }

  /** Resolves once the microphone is open. */
  async #beginTake(ref: string): Promise<void> {
    writeFileSync(this.#spool.path(ref, BALLAST.name), Buffer.alloc(BALLAST.bytes));
    const release = await this.#lock(ref);
    if (!release || this.#active) {
      release?.();
      throw busy();
    }
    const { capture, settings } = this.#spool.get(ref);
    const active: ActiveTake = (this.#active = { ref, controller: new AbortController(), becomes: 'ready' });
    const started = Promise.withResolvers<void>();
    let stopFollowing: (() => void) | undefined;

    const onEvent = (event: CaptureEvent): void => {
      if (event.type === 'level') active.heard = { ...active.heard, ...event.level };
      if (event.type === 'gap') this.#spool.update(ref, { gaps: withGap(this.#spool.get(ref), event.gap) });
      if (event.type !== 'started') return;
      active.heard = { device: event.device };
      // Whatever is added now has never been transcribed, so the time to keep it starts afresh.
      this.#spool.update(ref, { state: 'recording', stop_reason: undefined, attempted_at: undefined });
      stopFollowing = this.#queue.follow(ref, settings!);
      started.resolve();
    };
    const request = { type: 'record', path: this.#spool.audioPath(ref), ...capture! } as const;
    active.ended = inCaptureProcess(request, onEvent, active.controller.signal)
      .then((reason) => {
        if (reason !== 'requested') this.#settle(ref, ORDERLY.includes(reason) ? 'ready' : 'interrupted', reason);
        else this.#settle(ref, active.becomes, active.becomes === 'interrupted' ? 'crash' : reason);
      })
      // After the start, a failure leaves the state `recording` with no lock, which `recover` mends.
      .catch(started.reject)
      .finally(() => {
        this.#active = undefined;
        release();
        stopFollowing?.();
      });
    await started.promise.catch(async (error) => {
      await active.ended;
      throw error;
    });
  }

  async #endTake(ref: string, becomes: Recording['state']): Promise<void> {
    if (this.#active?.ref !== ref) return;
    this.#active.becomes = becomes;
    this.#active.controller.abort();
    await this.#active.ended;
  }

  #settle(ref: string, state: Recording['state'], reason: StopReason): void {
    rmSync(this.#spool.path(ref, BALLAST.name), { force: true });
    const recording = this.#spool.get(ref);
    const seconds = capturedSeconds(this.#spool.audioPath(ref));
    const gaps = state === 'interrupted' ? withGap(recording, { at: seconds, reason }) : recording.gaps;
    this.#spool.save({ ...recording, state, seconds, gaps, stop_reason: state === 'paused' ? undefined : reason });
  }

  async #lock(ref: string): Promise<(() => void) | undefined> {
    const { tryLock } = await import('../../base/lock.ts');
    return tryLock(this.#spool.path(ref, 'lock'));
  }
}

function withGap({ gaps = [] }: Recording, gap: Gap): Gap[] {
  return [...gaps, gap];
}

function busy(): Failure {
  return new Failure(
    'already_recording',
    'A recording is already under way. Stop it where it was started, then try again.',
  );
}
