import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { MAX_LABEL_LENGTH, siteKey } from '../base/labels.ts';
import { SPEECH_MODELS } from '../models/catalog.ts';

const label = z.string().trim().min(1).max(MAX_LABEL_LENGTH);
const days = z.int().min(1).max(36_500);
const timeOfDay = z.iso.time({ precision: -1, error: 'must be a time of day such as 06:00' });

const siteSchema = z.object({
  name: label.transform(siteKey),
  /** In the workstation's time zone. A shift that ends before it starts runs past midnight. */
  shifts: z.array(z.object({ name: label, start: timeOfDay, end: timeOfDay })).default([]),
  consent_basis: z.string().max(MAX_LABEL_LENGTH).default(''),
  /** ISO 639-1 codes that recognition chooses among. Empty means any. */
  languages: z.array(z.string().regex(/^[a-z]{2,3}$/)).default([]),
  /** Machine names and part codes. */
  vocabulary: z.array(z.string().trim().min(1).max(64)).max(500).default([]),
  /** Recordings that appear in this folder are transcribed. */
  watch_folder: z.string().refine(isAbsolute, 'must be the whole path of a folder').nullable().default(null),
});

export const languageModelSchema = z.object({
  url: z.url({ protocol: /^https?$/ }),
  model: z.string().min(1),
  apiKey: z.string().optional(),
  contextTokens: z.int().min(2048).default(8192),
  timeoutSeconds: z.int().min(1).default(120),
});

export const settingsSchema = z.strictObject({
  sites: z
    .array(siteSchema)
    .refine((sites) => new Set(sites.map(({ name }) => name)).size === sites.length, 'two sites have the same name')
    .default([]),
  store_audio: z.boolean().default(false),
  recording: z
    .strictObject({
      /** Null means the system's default. */
      microphone: z.string().nullable().default(null),
      max_minutes: z.int().min(1).max(1440).default(120),
      silence_minutes: z.int().min(1).max(120).default(5),
    })
    .prefault({}),
  /** Days until the content is removed. Null keeps it. */
  audio_retention_days: days.nullable().default(30),
  transcript_retention_days: days.nullable().default(null),
  report_retention_days: days.nullable().default(null),
  backup_daily: z.boolean().default(true),
  backup_retention_days: days.default(7),
  /** Null means `backups` in the data folder. */
  backup_folder: z.string().refine(isAbsolute, 'must be a full path').nullable().default(null),
  /** Null means the default size. */
  speech_model: z.enum(SPEECH_MODELS).nullable().default(null),
  language_model: languageModelSchema.nullable().default(null),
  /** When the bundled ticket server reports a hazard that nobody has decided. Null means never. */
  report_hazards_after_hours: z.int().min(1).max(720).nullable().default(null),
  /** How the window looks. Null follows the operating system. */
  language: z.enum(['en', 'de']).nullable().default(null),
  theme: z.enum(['light', 'dark']).nullable().default(null),
  first_run: z.enum(['begun', 'ended']).nullable().default(null),
  /** What the window offers for the next recording. */
  last_labels: z.object({ site: z.string(), shift: z.string(), consent_basis: z.string() }).nullable().default(null),
});

export type SettingValues = z.output<typeof settingsSchema>;
export type SettingChanges = z.input<typeof settingsSchema>;
export type Site = z.output<typeof siteSchema>;
