import type { Outputs } from '../shared/api.ts';
import type { Cue } from './find.ts';

/** Corrections that are not saved yet, by the cue's number. The engine keeps them. A speaker of null takes the name away. */
export type Draft = Outputs['transcripts']['get']['draft'];

export function withDraft(cues: Cue[], draft: Draft): Cue[] {
  if (!draft.length) return cues;
  const edits = new Map(draft.map((edit) => [edit.cue, edit]));
  return cues.map((cue, index) => {
    const { text, speaker = cue.speaker } = edits.get(index + 1) ?? {};
    return { ...cue, speaker: speaker ?? undefined, ...(text && { text, unsure: undefined }) };
  });
}

/** What a correction of one cue adds to the draft. With `renames`, its speaker's other cues get the new name too. */
export function corrected(
  cues: Cue[],
  index: number,
  typed: { text: string; speaker: string; renames: boolean },
): Draft {
  const before = cues[index]!;
  const [text, speaker] = [typed.text.trim().replace(/\s+/g, ' '), typed.speaker.trim() || null];
  const edits: Draft = text === before.text ? [] : [{ cue: index + 1, text }];
  if (speaker === (before.speaker ?? null)) return edits;
  for (const [other, cue] of cues.entries()) {
    if (other === index || (typed.renames && before.speaker && cue.speaker === before.speaker))
      edits.push({ cue: other + 1, speaker });
  }
  return edits;
}
