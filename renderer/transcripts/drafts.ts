import { create } from 'zustand';
import type { Outputs } from '../shared/api.ts';
import type { Cue } from './find.ts';

/** Corrections that are not saved yet, by the cue's position. A speaker of null takes the name away. */
export type Draft = Record<number, { text?: string; speaker?: string | null }>;

interface Drafts {
  /** By transcript. They outlive the screen, so that a look elsewhere loses none. */
  drafts: Record<string, Draft | undefined>;
  /** Terms for the vocabulary, by the version whose corrections gave them. */
  offers: Record<string, Outputs['corrections']['save']['offers'] | undefined>;
}

export const useDrafts = create<Drafts>(() => ({ drafts: {}, offers: {} }));

/** Drafts are never stored, since erasure could not reach them. So the browser asks before the page is closed or reloaded. */
export function warnOfDrafts(event: BeforeUnloadEvent): void {
  if (Object.values(useDrafts.getState().drafts).some(Boolean)) event.preventDefault();
}

export function setDraft(id: string, draft: Draft | undefined): void {
  useDrafts.setState(({ drafts }) => ({ drafts: { ...drafts, [id]: draft } }));
}

export function setOffers(id: string, list: Drafts['offers'][string]): void {
  useDrafts.setState(({ offers }) => ({ offers: { ...offers, [id]: list } }));
}

export function withDraft(cues: Cue[], draft: Draft | undefined): Cue[] {
  if (!draft) return cues;
  return cues.map((cue, index) => {
    const { text, speaker = cue.speaker } = draft[index] ?? {};
    return { ...cue, speaker: speaker ?? undefined, ...(text && { text, unsure: undefined }) };
  });
}

/** Adds a correction of one cue. With `renames`, its speaker's other cues get the new name too. */
export function corrected(
  { cues, draft = {} }: { cues: Cue[]; draft?: Draft },
  index: number,
  typed: { text: string; speaker: string; renames: boolean },
): Draft | undefined {
  const before = cues[index]!;
  const [text, speaker] = [typed.text.trim().replace(/\s+/g, ' '), typed.speaker.trim() || null];
  const next = { ...draft };
  if (text !== before.text) next[index] = { ...next[index], text };
  if (speaker !== (before.speaker ?? null)) {
    for (const [other, cue] of cues.entries()) {
      if (other === index || (typed.renames && before.speaker && cue.speaker === before.speaker))
        next[other] = { ...next[other], speaker };
    }
  }
  return Object.keys(next).length ? next : undefined;
}
