import { z } from 'zod';
import { type CallToolResult, dataResult } from '../../base/mcp-result.ts';
import { inCaptureProcess } from '../capture/process.ts';
import { MAX_SECONDS } from '../decode/refusals.ts';
import {
  afterCue,
  audioRef,
  type Call,
  label,
  labelText,
  type Parts,
  recognitionOptions,
  settingsFrom,
  type Tool,
  tool,
} from './tool.ts';

export const captureOptions = {
  consent_basis: labelText.describe('Nothing is recorded without one'),
  device: z.string().optional().describe("A name from list_devices; the system's default if left out"),
  max_seconds: z.number().min(1).max(MAX_SECONDS).default(7200),
  silence_seconds: z.number().min(1).default(300).describe('Stop when nothing has been said for this long'),
};

export const captureTools = {
  list_devices: tool('Lists the microphones.', {}, async () =>
    dataResult({ devices: await inCaptureProcess({ type: 'list' }) }),
  ),

  check_microphone: tool(
    'Listens for a moment and gives the loudest level. Stores nothing.',
    { device: captureOptions.device },
    async ({ device }) => dataResult(await inCaptureProcess({ type: 'check', device })),
  ),

  start_recording: tool(
    'Starts recording from a microphone, straight to disk, and transcribes as it goes.',
    { site: label, shift: label, ...captureOptions, ...recognitionOptions },
    async ({ site, shift, consent_basis, device, max_seconds, silence_seconds, ...options }, parts) => {
      const capture = { device, max_seconds, silence_seconds };
      return status(
        await parts.recorder.start({ site, shift, consent_basis, capture, settings: settingsFrom(options) }),
        parts,
      );
    },
  ),

  pause_recording: control('Closes the microphone until the recording is resumed.', 'pause'),
  stop_recording: control('Ends a recording, which can then be fetched and transcribed.', 'stop'),

  resume_recording: tool(
    'Continues a recording that is paused or was interrupted.',
    { audio_ref: audioRef, device: z.string().optional().describe('Another microphone to go on with') },
    async ({ audio_ref, device }, parts) => {
      const ref = parts.spool.get(audio_ref).audio_ref;
      await parts.recorder.resume(ref, device);
      return status(ref, parts);
    },
  ),

  recording_status: tool(
    'Gives the state, length, level and live cues of a recording.',
    { audio_ref: audioRef, after_cue: afterCue },
    async ({ audio_ref, after_cue }, parts) => {
      await parts.recorder.recover();
      return status(audio_ref, parts, after_cue);
    },
  ),
};

/** Records for a set time, and returns the ref. If the call is cancelled, what was recorded stays in the spool. */
export async function recordFor(
  seconds: number,
  { device, ...details }: { site: string; shift: string; consent_basis: string; device?: string },
  { recorder, spool }: Parts,
  { signal, reportProgress }: Call,
): Promise<string> {
  const capture = { device, max_seconds: seconds, silence_seconds: MAX_SECONDS };
  const ref = await recorder.start({ ...details, capture, settings: settingsFrom({}) });
  const recording = spool.get(ref);
  reportProgress(() => ({ progress: recorder.current(recording).seconds ?? 0, total: seconds }));
  await recorder.ended(ref, signal);
  return ref;
}

function control(description: string, action: 'pause' | 'stop'): Tool {
  return tool(description, { audio_ref: audioRef }, async ({ audio_ref }, parts) => {
    const ref = parts.spool.get(audio_ref).audio_ref;
    await parts.recorder[action](ref);
    return status(ref, parts);
  });
}

function status(ref: string, { spool, recorder, queue }: Parts, afterCue?: number): CallToolResult {
  const recording = recorder.current(spool.get(ref));
  const { audio_ref, state, stop_reason, seconds, gaps = [], device, level_db, hears_nothing } = recording;
  const { cues, error } = queue.status(recording);
  const live =
    afterCue === undefined ? {} : { cue_count: cues.length, cues: cues.slice(afterCue), transcription_error: error };
  return dataResult({ audio_ref, state, stop_reason, seconds, gaps, device, level_db, hears_nothing, ...live });
}
