import { z } from 'zod';
import { TOPICS } from '../analyst/analysis.ts';
import { timeSchema, type Timestamp, timestamp } from '../base/clock.ts';
import { checked } from '../base/failure.ts';
import { checkedLabels } from '../base/labels.ts';
import { isValidCron } from './cron.ts';
import { TEMPLATE_NAMES, unknownNames } from './templates.ts';

export const ACCOUNT_SCOPE_GRANT = 'artifact_search.account_scope';

const toolName = z.string().regex(/^(?:[\w.-]+\/)?[^\s/]\S*$/, 'must be a built-in tool or SERVER/TOOL');

const audioSchema = z.strictObject({
  server: z.string().min(1).default('audio-mcp'),
  get_audio: z.string().min(1).default('get_audio'),
  transcribe_audio: z.string().min(1).default('transcribe_audio'),
});

const actionSchema = z.strictObject({
  /** Empty means every topic. */
  topics: z.array(z.enum(TOPICS)).default([]),
  tool: toolName,
  /** Strings are templates. What is left out is filled by its name, where that is a usual one. */
  arguments: z
    .record(z.string(), z.unknown())
    .superRefine((templates, context) => {
      for (const name of unknownNames(templates))
        context.addIssue(`{{${name}}} is not a template name; use ${TEMPLATE_NAMES.join(', ')}`);
    })
    .default({}),
});

const evaluationSchema = z.strictObject({
  timeout_seconds: z.int().min(1).max(31_536_000).default(86_400),
  max_bytes: z.int().min(1).nullable().default(null),
  instructions: z.string().max(4000).default(''),
  notify_source: z.boolean().default(false),
  actions: z.array(actionSchema).default([]),
});

/** Which artifacts an evaluation reads. */
const criteriaSchema = z.strictObject({
  scope: z.enum(['own', 'account']).default('own'),
  labels: z.record(z.string(), z.unknown()).default({ site: '' }).transform(checkedLabels),
  kinds: z
    .array(z.enum(['transcript', 'document']))
    .min(1)
    .default(['transcript']),
  answers: z.record(z.string(), z.unknown()).default({}),
  window: z
    .object({ from: timeSchema, to: timeSchema })
    .refine(({ from, to }) => from <= to, 'from must not be after to')
    .optional(),
});

const scheduleSchema = z
  .strictObject({
    type: z.literal('cron').default('cron'),
    expr: z.string(),
    timezone: z.string().default('UTC'),
    payload: z.record(z.string(), z.unknown()).default({}),
  })
  .refine(isValidCron, 'needs a five-field cron expression such as "0 * * * *" and a time zone such as Europe/Berlin');

/** What a preset holds, and what a site edits in its copy. */
export const definitionSchema = z.strictObject({
  name: z.string().trim().min(1).max(80),
  description: z.string().max(500).default(''),
  program: z.enum(['audio-transcription', 'transcript-evaluation', 'shift-handover']),
  tools: z.array(toolName),
  audio: audioSchema.optional(),
  evaluation: evaluationSchema.optional(),
  schedule_config: scheduleSchema.nullable().default(null),
});

export type Definition = z.output<typeof definitionSchema>;
export type AudioSettings = z.output<typeof audioSchema>;
export type EvaluationSettings = z.output<typeof evaluationSchema>;
export type ActionMapping = z.output<typeof actionSchema>;
export type Criteria = z.output<typeof criteriaSchema>;
export type Window = NonNullable<Criteria['window']>;
export type Payload = Record<string, unknown>;

export function checkedDefinition(input: unknown): Definition {
  const definition = checked(definitionSchema, input);
  const schedule = definition.schedule_config;
  if (schedule) schedule.payload = checkedPayload(definition, schedule.payload);
  return definition;
}

/** Refuses a bad payload when it is typed, before any work is done. */
export function checkedPayload(definition: Definition, payload: Payload): Payload {
  if (hasWindows(definition)) return checked(criteriaSchema, payload);
  const { site, shift, consent_basis } = payload;
  const given = Object.entries({ site, shift, consent_basis }).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return { ...payload, ...checkedLabels(Object.fromEntries(given)) };
}

/** Whether each run covers the time since the last one. */
export function hasWindows({ program }: Definition): boolean {
  return program === 'transcript-evaluation';
}

/** The window that holds just what was stored at this time. */
export function windowAround(time: Timestamp): Window {
  return { from: time, to: timestamp(time, 1) };
}

export function criteriaOf(payload: Payload | undefined): Criteria {
  return checked(criteriaSchema, payload ?? {});
}

export function audioSettings({ audio }: Definition): AudioSettings {
  return audioSchema.parse(audio ?? {});
}

export function evaluationSettings({ evaluation }: Definition): EvaluationSettings {
  return evaluationSchema.parse(evaluation ?? {});
}

/** The flow's list, with the tools of its audio server. */
export function allowedTools(definition: Definition): string[] {
  if (hasWindows(definition)) return definition.tools;
  const { server, get_audio, transcribe_audio } = audioSettings(definition);
  const audioTools = [get_audio, transcribe_audio, 'add_audio', 'release_audio'];
  return [...definition.tools, ...audioTools.map((tool) => `${server}/${tool}`)];
}
