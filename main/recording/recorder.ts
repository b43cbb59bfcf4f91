import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import type { Analyst } from '../analyst/analysis.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { describeFailure, Failure, type FailureData } from '../base/failure.ts';
import type { Trigger } from '../flows/runs.ts';
import { recognitionOptions } from '../settings/recognition.ts';
import type { Settings } from '../settings/settings.ts';
import type { AudioServer } from '../tools/audio-server.ts';
import { liveCuesSchema } from './transcription-status.ts';
import type { Transcriptions } from './transcriptions.ts';

const statusSchema = z.object({
  audio_ref: z.string(),
  state: z.enum(['recording', 'paused', 'interrupted', 'ready']),
  seconds: z.number(),
  stop_reason: z.string().optional(),
  level_db: z.number().optional(),
  hears_nothing: z.boolean().optional(),
  cues: liveCuesSchema,
  transcription_error: z.object({ code: z.string(), hint: z.string() }).optional(),
});

export interface RecordingRequest {
  site: string;
  shift: string;
  consent_basis: string;
  language?: string;
  device?: string;
  max_seconds?: number;
}

/** A recording from its start until its run begins. */
export type Take = z.output<typeof statusSchema> & {
  request: RecordingRequest;
  /** Set once it has stopped and is being transcribed. */
  run_id?: string;
  /** The audio server was lost. What it had recorded is among the kept recordings. */
  error?: FailureData;
};

interface RecorderParts {
  transcriptions: Transcriptions;
  settings: Settings;
  analyst: Analyst;
  audit: AuditTrail;
}

interface Starter {
  via: Trigger['type'];
  actor: string;
}

const POLL_MILLISECONDS = 150;

/**
 * Follows the audio server's one recording, and starts its transcription when it stops, whoever or whatever stopped it.
 * The audio is the server's, on disk, so losing this object loses nothing.
 */
export class Recorder {
  readonly #parts: RecorderParts;
  #take: Take | undefined;
  #following: Promise<void> | undefined;
  #closed = false;

  constructor(parts: RecorderParts) {
    this.#parts = parts;
  }

  /** The recording under way, or else the last one. */
  get take(): Take | undefined {
    return this.#take;
  }

  get isActive(): boolean {
    return this.#following !== undefined;
  }

  start(request: RecordingRequest, starter: Starter): Promise<Take> {
    const { settings } = this.#parts;
    const { microphone, max_minutes, silence_minutes } = settings.values.recording;
    const {
      site,
      shift,
      consent_basis,
      language,
      device = microphone ?? undefined,
      max_seconds = max_minutes * 60,
    } = request;
    const options = {
      ...recognitionOptions(settings, site),
      language,
      device,
      max_seconds,
      silence_seconds: silence_minutes * 60,
    };
    return this.#begin(request, starter, (server) =>
      server.data('start_recording', { site, shift, consent_basis }, options),
    );
  }

  /** Goes on with a recording that a crash, sleep or a lost microphone interrupted. */
  reopen(audio_ref: string, request: RecordingRequest, starter: Starter): Promise<Take> {
    return this.#begin(request, starter, (server) => server.data('resume_recording', { audio_ref }));
  }

  async control(tool: 'pause_recording' | 'resume_recording' | 'stop_recording'): Promise<Take> {
    const take = this.#take;
    if (!take || !this.isActive) throw new Failure('not_recording', 'Nothing is being recorded.');
    if (tool === 'stop_recording') this.#parts.analyst.prepare();
    const status = await this.#parts.transcriptions.server().data(tool, { audio_ref: take.audio_ref });
    if (tool === 'stop_recording') await this.#following;
    else take.state = statusSchema.parse(status).state;
    return take;
  }

  /** The server marks an open recording as interrupted when it is closed, and it is offered again at the next start. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#following;
  }

  async #begin(
    request: RecordingRequest,
    starter: Starter,
    open: (server: AudioServer) => Promise<unknown>,
  ): Promise<Take> {
    if (this.isActive) throw new Failure('already_recording', 'A recording is under way. Stop it first.');
    const server = this.#parts.transcriptions.server();
    const take: Take = { ...statusSchema.parse(await open(server)), request };
    this.#take = take;
    this.#following = server
      .keepOpen(() => this.#follow(server, take, starter))
      .catch((error: unknown) => void (take.error = describeFailure(error)))
      .finally(() => (this.#following = undefined));
    this.#parts.audit.record(starter.actor, 'recording.started', take.audio_ref);
    return take;
  }

  async #follow(server: AudioServer, take: Take, { via, actor }: Starter): Promise<void> {
    const { audio_ref } = take;
    // An interrupted one is left to a person, who may want to go on with it.
    while (take.state === 'recording' || take.state === 'paused') {
      await setTimeout(POLL_MILLISECONDS);
      if (this.#closed) return;
      const { cues, ...status } = statusSchema.parse(
        await server.data('recording_status', { audio_ref, after_cue: take.cues.length }),
      );
      Object.assign(take, status, { cues: [...take.cues, ...cues] });
    }
    // What was said is the transcript's now, where it can be erased.
    take.cues = [];
    if (take.state !== 'ready') return;
    const { site, shift, consent_basis, language } = take.request;
    take.run_id = this.#parts.transcriptions.start(
      { type: via, payload: { site, shift, consent_basis, language, audio_ref } },
      actor,
    ).id;
  }
}
