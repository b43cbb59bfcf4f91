import type { Outputs } from '../shared/api.ts';
import { useText } from './messages.ts';

export type Flow = Outputs['flows']['list'][number];

export const ACCOUNT_SCOPE_GRANT = 'artifact_search.account_scope';

export const isEvaluation = ({ program }: Pick<Flow, 'program'>): boolean => program === 'transcript-evaluation';

/** Whose transcripts a scheduled evaluation reads. */
export function criteriaOf({ schedule_config }: Pick<Flow, 'schedule_config'>): { scope: string; site: string } {
  const { scope = 'own', labels } = (schedule_config?.payload ?? {}) as { scope?: string; labels?: { site?: string } };
  return { scope, site: labels?.site ?? '' };
}

const PROGRAMS: Record<string, Flow['program']> = {
  'Audio transcription': 'audio-transcription',
  'Transcript evaluation': 'transcript-evaluation',
  'Shift handover': 'shift-handover',
};

/** A preset's name, and a copy's, is shown in the reader's language until the site renames it. */
export function useFlowName(): (name: string) => string {
  const t = useText();
  return (name) =>
    name.replace(/^(.+?)(?= \d+$|$)/, (stem) => (Object.hasOwn(PROGRAMS, stem) ? t(PROGRAMS[stem]!) : stem));
}
