import { z } from 'zod';
import type { Engine } from '../../engine.ts';
import { keptRecording, type KeptRecording, keptRecordings } from '../../recording/kept.ts';
import { transcriptionStatus } from '../../recording/transcription-status.ts';
import { spooledRefs } from '../../tools/our-audio-server.ts';
import { handoverLabels, handoverSchema } from '../handover.ts';
import { anyone, reviewer, router } from '../procedures.ts';
import { runView } from '../views.ts';

const byRef = z.object({ audio_ref: z.string() });

/** Leaves out what is being recorded, read in or transcribed right now. */
async function idleRecordings(engine: Engine): Promise<KeptRecording[]> {
  const { recorder, transcriptions, runs, runner } = engine;
  if (!spooledRefs(engine.dataFolder).length) return [];
  const kept = await keptRecordings(transcriptions.server());
  const busy = runs
    .inState('running')
    .filter(({ id }) => runner.isExecuting(id))
    .map((run) => runner.progress(run.id)?.audio_ref ?? run.trigger_event.payload.audio_ref);
  if (recorder.isActive) busy.push(recorder.take?.audio_ref);
  const isArriving = ({ source, attempted_at }: KeptRecording): boolean =>
    source === 'file' && !attempted_at && busy.length > 0;
  return kept.filter((recording) => !busy.includes(recording.audio_ref) && !isArriving(recording));
}

export const recordings = router({
  /** The recording under way, or else the last one. It is not stored, so poll it. */
  current: anyone.query(({ ctx: { engine } }) => {
    const { take, isActive } = engine.recorder;
    return take ? { ...take, active: isActive, cues: take.cues.slice(-20) } : null;
  }),

  start: anyone
    .input(handoverSchema.extend({ device: z.string().optional(), max_seconds: z.number().positive().optional() }))
    .mutation(async ({ ctx, input }) => {
      const labels = handoverLabels(input);
      const take = await ctx.engine.recorder.start({ ...input, ...labels }, ctx);
      ctx.engine.settings.change({ last_labels: labels });
      return take;
    }),

  pause: anyone.mutation(({ ctx }) => ctx.engine.recorder.control('pause_recording')),
  resume: anyone.mutation(({ ctx }) => ctx.engine.recorder.control('resume_recording')),

  /** Answers once its transcription has begun. */
  stop: anyone.mutation(({ ctx }) => ctx.engine.recorder.control('stop_recording')),

  /** How a file's transcription is going, with its newest cues. */
  transcription: anyone
    .input(byRef)
    .query(({ ctx, input }) => transcriptionStatus(ctx.engine.transcriptions.server(), input.audio_ref)),

  devices: anyone.query(async ({ ctx }) => {
    const answer = await ctx.engine.transcriptions.server().data('list_devices', {});
    return z.object({ devices: z.array(z.string()) }).parse(answer).devices;
  }),

  checkMicrophone: anyone.input(z.object({ device: z.string().optional() })).mutation(async ({ ctx, input }) => {
    const answer = await ctx.engine.transcriptions.server().data('check_microphone', {}, input);
    return z.object({ device: z.string(), level_db: z.number(), hears_nothing: z.boolean() }).parse(answer);
  }),

  /** Their bytes are at `/api/recordings/REF`. */
  kept: anyone.query(({ ctx }) => idleRecordings(ctx.engine)),

  reopen: anyone.input(byRef).mutation(async ({ ctx, input: { audio_ref } }) => {
    const { site, shift, consent_basis = '' } = await keptRecording(ctx.engine.transcriptions.server(), audio_ref);
    return ctx.engine.recorder.reopen(audio_ref, { site, shift, consent_basis }, ctx);
  }),

  /** Retries the run that failed on it, if there is one, so that it cannot be transcribed a second time from there. */
  transcribe: anyone.input(byRef).mutation(async ({ ctx: { engine, via, actor }, input: { audio_ref } }) => {
    const kept = await keptRecording(engine.transcriptions.server(), audio_ref);
    const earlier = engine.runs.lastOfRecording(audio_ref);
    if (earlier && earlier.state !== 'succeeded' && earlier.state !== 'cancelled') {
      if (earlier.state === 'failed') engine.runner.retry(earlier.id, actor);
      else engine.runner.wake(earlier.id);
      return runView(engine, engine.runs.get(earlier.id));
    }
    // The server knows no consent basis for a file, and a result also has what a person was asked for.
    const labels = (['site', 'shift', 'consent_basis'] as const).map(
      (name) => [name, earlier?.result?.[name] ?? kept[name]] as const,
    );
    const payload = { ...earlier?.trigger_event.payload, ...Object.fromEntries(labels), audio_ref };
    return runView(engine, engine.transcriptions.start({ type: via, payload }, actor));
  }),

  discard: reviewer.input(byRef).mutation(async ({ ctx: { engine, actor }, input: { audio_ref } }) => {
    await engine.transcriptions.server().release(audio_ref);
    engine.audit.record(actor, 'recording.discarded', audio_ref);
  }),

  /** Watched folders that cannot be read. */
  folderProblems: anyone.query(({ ctx }) =>
    [...ctx.engine.watchedFolders.problems].map(([site, hint]) => ({ site, hint })),
  ),
});
