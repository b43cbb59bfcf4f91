import { z } from 'zod';
import type { AudioServer } from '../tools/audio-server.ts';

export const liveCuesSchema = z.array(z.object({ start: z.number(), text: z.string() })).default([]);

const statusSchema = z.object({
  queue_position: z.number().optional(),
  remaining_seconds: z.number().optional(),
  cue_count: z.number(),
  cues: liveCuesSchema,
});

const NEWEST_CUES = 4;

/** Null from a server that does not tell. */
export async function transcriptionStatus(
  server: AudioServer,
  audio_ref: string,
): Promise<z.output<typeof statusSchema> | null> {
  if (!(await server.offers('transcription_status'))) return null;
  const after = async (after_cue: number): Promise<z.output<typeof statusSchema>> =>
    statusSchema.parse(await server.data('transcription_status', { audio_ref, after_cue }));
  const { cue_count } = await after(Number.MAX_SAFE_INTEGER);
  return after(Math.max(0, cue_count - NEWEST_CUES));
}
