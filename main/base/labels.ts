import { z } from 'zod';
import { checked } from './failure.ts';

export type Labels = Record<string, string>;

export const MAX_LABEL_LENGTH = 128;

const labelsSchema = z
  .record(
    z.string(),
    z.string('must be text').refine((value) => Array.from(value).length <= MAX_LABEL_LENGTH, {
      error: `is longer than ${MAX_LABEL_LENGTH} characters; shorten it`,
    }),
  )
  .refine((labels) => Object.keys(labels).length <= 16, 'there are more than 16 labels; leave some out')
  .superRefine((labels, context) => {
    for (const key of Object.keys(labels).filter((name) => !/^[a-z][a-z0-9_.-]{0,62}$/.test(name))) {
      const message = 'a key starts with a-z and goes on with up to 62 of a-z, 0-9, _ . and -';
      context.addIssue({ code: 'custom', path: [key.slice(0, 70)], message });
    }
  });

/** `Nord ` and `nord` are one site. */
export function siteKey(site: string): string {
  return site.trim().normalize('NFC').toLowerCase();
}

/** Labels as they are stored and compared. All but `site` and `shift` are kept exactly as given. */
export function checkedLabels(given: Record<string, unknown>): Labels {
  const labels = { ...given };
  if (typeof labels.site === 'string') labels.site = siteKey(labels.site);
  if (typeof labels.shift === 'string' || typeof labels.shift === 'number') labels.shift = String(labels.shift).trim();
  return checked(labelsSchema, labels, 'artifact_labels_invalid');
}

/** Labels to search by: an empty value matches everything, so it is left out. */
export function labelFilter(given: Record<string, unknown>): Labels {
  return Object.fromEntries(Object.entries(checkedLabels(given)).filter(([, value]) => value !== ''));
}
