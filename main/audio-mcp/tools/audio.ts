import { z } from 'zod';
import { Failure } from '../../base/failure.ts';
import { dataResult } from '../../base/mcp-result.ts';
import { DEFAULT_SPEECH_MODEL } from '../../models/catalog.ts';
import { audioBlock } from '../resources.ts';
import { keptUntil, type Recording, requireStopped } from '../spool.ts';
import { captureOptions, recordFor } from './capture.ts';
import { audioRef, label, model, tool } from './tool.ts';

const CHUNK_BYTES = 1 << 20;

const chunk = z
  .string()
  .max(Math.ceil(CHUNK_BYTES / 3) * 4, 'A chunk holds at most 1 MiB')
  .transform((text, context) => {
    const bytes = Buffer.from(text, 'base64');
    // Node skips what is not base64, which shows in the length.
    if (bytes.length !== Buffer.byteLength(text, 'base64')) context.addIssue('This is not base64');
    return bytes;
  });

export const audioTools = {
  add_audio: tool(
    'Hands a file to the server in chunks. The first call has no audio_ref and returns one; the last has done: true.',
    {
      audio_ref: z.string().optional(),
      data: chunk.describe('Up to 1 MiB of the file, in base64'),
      done: z.boolean().default(false),
      name: z.string().max(255).optional(),
      site: label.optional(),
      shift: label.optional(),
      size_bytes: z.int().min(0).optional().describe('The size of the whole file, to be refused early'),
      model: model.describe('The model to start loading meanwhile'),
    },
    async ({ data, model, ...rest }, { uploads, queue }, { reportProgress }) => {
      if (!rest.audio_ref) queue.warmUp(model ?? DEFAULT_SPEECH_MODEL);
      reportProgress(() => ({ progress: 0 }));
      const { audio_ref, seconds, recorded_at, sha256 }: Partial<Recording> = await uploads.add({
        ...rest,
        bytes: data,
      });
      return dataResult({ audio_ref, seconds, recorded_at, sha256 });
    },
  ),

  get_audio: tool(
    "Returns a recording's original bytes: the one named by audio_ref, or that shift's latest. With record_seconds, it first records for that long.",
    {
      site: label,
      shift: label,
      audio_ref: audioRef.optional(),
      record_seconds: captureOptions.max_seconds.unwrap().optional(),
      consent_basis: captureOptions.consent_basis.optional().describe('Required with record_seconds'),
      device: captureOptions.device,
    },
    async ({ audio_ref, record_seconds, consent_basis, ...where }, parts, call) => {
      let ref = audio_ref ?? `${where.site}/${where.shift}`;
      if (record_seconds && !audio_ref) {
        if (!consent_basis) throw new Failure('invalid_request', 'consent_basis: Nothing is recorded without one.');
        ref = await recordFor(record_seconds, { ...where, consent_basis }, parts, call);
      }
      await parts.recorder.recover();
      const recording = requireStopped(parts.spool.get(ref));
      const { recorded_at, seconds, sha256 } = recording;
      return {
        content: [audioBlock(parts.spool, recording)],
        structuredContent: { audio_ref: recording.audio_ref, recorded_at, seconds, sha256 },
      };
    },
  ),

  list_audio: tool('Lists the recordings that the server holds, newest first.', {}, async (_, { spool, recorder }) => {
    await recorder.recover();
    const recordings = spool.list().map((recording) => {
      const { settings, capture, ...shown } = recorder.current(recording);
      return { ...shown, kept_until: keptUntil(recording)?.toISOString() ?? null };
    });
    return dataResult({ recordings });
  }),

  release_audio: tool(
    'Removes a recording and its transcripts from the server, stopping any work on it. It may already be gone.',
    { audio_ref: audioRef },
    async ({ audio_ref }, { spool, uploads, queue, recorder }) => {
      uploads.discard(audio_ref);
      const recording = spool.find(audio_ref);
      if (recording) {
        if (recording.state === 'recording') await recorder.giveUp(recording.audio_ref);
        queue.cancel(recording.audio_ref);
        spool.remove(recording.audio_ref);
      }
      return dataResult({ released: recording !== undefined });
    },
  ),
};
