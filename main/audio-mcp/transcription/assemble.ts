import type { Cue, Transcript } from '../../transcript/cue.ts';
import type { Gap } from '../spool.ts';
import type { Step } from './checkpoint.ts';

const GAP_CUE_SECONDS = 0.5;

/** The finished transcript: all voices in order of time, gaps marked, in the language that most of it is in. */
export function assemble(steps: Step[], gaps: Gap[] = []): Transcript {
  let cues = steps.flatMap((step) => step.cues);
  if (cues.length === 0) return { cues };
  if (new Set(cues.map(({ speaker }) => speaker)).size === 1) cues = cues.map(({ speaker, ...cue }) => cue);
  const language = mainLanguage(steps);
  const marks = gaps.map((gap) => gapCue({ ...gap, at: placeAmong(cues, gap.at) }, language));
  return { language, cues: [...marks, ...cues].sort((a, b) => a.start! - b.start!) };
}

/** Recognition hears across a gap, so a cue can start just before one. The mark goes ahead of a cue that mostly follows it. */
function placeAmong(cues: Cue[], at: number): number {
  return cues.find(({ start, end }) => start! < at && at < (start! + end!) / 2)?.start ?? at;
}

function mainLanguage(steps: Step[]): string | undefined {
  const characters = new Map<string | undefined, number>();
  for (const { language, cues } of steps) {
    characters.set(
      language,
      cues.reduce((sum, { text }) => sum + text.length, characters.get(language) ?? 0),
    );
  }
  return [...characters].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A cue and not a NOTE, since whoever reads the transcript must see that something may be missing. */
function gapCue({ at, seconds }: Gap, language?: string): Cue {
  const words = language === 'de' ? 'Aufnahme unterbrochen' : 'Recording interrupted';
  const length = !seconds ? '' : seconds < 120 ? `, ${Math.ceil(seconds)} s` : `, ${Math.round(seconds / 60)} min`;
  return { start: at, end: at + GAP_CUE_SECONDS, text: `[${words}${length}]` };
}
