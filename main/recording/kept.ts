import { z } from 'zod';
import { Failure } from '../base/failure.ts';
import type { AudioServer } from '../tools/audio-server.ts';

const keptSchema = z.object({
  audio_ref: z.string(),
  source: z.string(),
  state: z.string(),
  added_at: z.string(),
  /** Null for a capture that has never been transcribed: that stays until a person decides. */
  kept_until: z.string().nullable(),
  attempted_at: z.string().optional(),
  name: z.string().optional(),
  site: z.string().default(''),
  shift: z.string().default(''),
  consent_basis: z.string().optional(),
  seconds: z.number().optional(),
  stop_reason: z.string().optional(),
});

export type KeptRecording = z.output<typeof keptSchema>;

/** Audio that the server still holds: interrupted, not transcribed, or with no speech found. Newest first. */
export async function keptRecordings(server: AudioServer): Promise<KeptRecording[]> {
  if (!(await server.offers('list_audio'))) return [];
  return z.object({ recordings: z.array(keptSchema) }).parse(await server.data('list_audio', {})).recordings;
}

export async function keptRecording(server: AudioServer, ref: string): Promise<KeptRecording> {
  const recording = (await keptRecordings(server)).find(({ audio_ref }) => audio_ref === ref);
  if (!recording)
    throw new Failure('audio_not_found', 'This recording is no longer kept. List the kept recordings for their refs.');
  return recording;
}
