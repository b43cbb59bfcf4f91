import { z } from 'zod';
import { checked } from '../../base/failure.ts';
import { MAX_LABEL_LENGTH } from '../../base/labels.ts';
import type { CallToolResult } from '../../base/mcp-result.ts';
import { DEFAULT_SPEECH_MODEL, SPEECH_MODELS } from '../../models/catalog.ts';
import type { Recorder } from '../capture/recorder.ts';
import type { RecognitionSettings, Spool } from '../spool.ts';
import type { TranscriptionQueue } from '../transcription/queue.ts';
import type { Uploads } from '../uploads.ts';

export interface Parts {
  spool: Spool;
  uploads: Uploads;
  queue: TranscriptionQueue;
  recorder: Recorder;
}

export interface Call {
  signal: AbortSignal;
  /** From now until the call ends, the client is sent what `measure` says, often enough that it never times out. */
  reportProgress: (measure: () => { progress: number; total?: number; message?: string }) => void;
}

export interface Tool {
  description: string;
  input: z.ZodObject;
  call: (input: unknown, parts: Parts, call: Call) => Promise<CallToolResult>;
}

export function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, parts: Parts, call: Call) => CallToolResult | Promise<CallToolResult>,
): Tool {
  const input = z.object(shape);
  return { description, input, call: async (given, parts, call) => run(checked(input, given), parts, call) };
}

export const audioRef = z
  .string()
  .min(1)
  .describe('A ref from this server, or "site/shift" for the latest recording of that shift');
export const labelText = z
  .string()
  .regex(/\S/, 'must not be blank')
  .refine((text) => Array.from(text).length <= MAX_LABEL_LENGTH, `is longer than ${MAX_LABEL_LENGTH} characters`);
export const label = z.union([labelText, z.number().transform(String)]);
export const afterCue = z.int().min(0).default(0).describe('Leave out this many cues, which the client already has');
export const model = z.enum(SPEECH_MODELS).optional();

const language = z
  .string()
  .regex(/^[a-zA-Z]{2,3}(?:[-_]\w+)?$/, 'Give a language code such as en or de')
  .transform((code) => code.replace(/[-_].*/, '').toLowerCase());

export const recognitionOptions = {
  language: language.optional().describe('The one language that is spoken'),
  languages: z.array(language).max(100).optional().describe('The languages that may be spoken; any, if empty'),
  vocabulary: z
    .array(z.string().trim().min(1).max(128))
    .max(1000)
    .optional()
    .describe('Names and codes, spelled as they should be written'),
  model,
};

/** What is left out is as it was the last time, so that `transcribe_audio` after Stop finds the live transcript. */
export function settingsFrom(
  given: z.output<z.ZodObject<typeof recognitionOptions>>,
  last?: RecognitionSettings,
): RecognitionSettings {
  return {
    model: given.model ?? last?.model ?? DEFAULT_SPEECH_MODEL,
    languages: given.language ? [given.language] : (given.languages ?? last?.languages ?? []),
    vocabulary: given.vocabulary ?? last?.vocabulary ?? [],
  };
}
