import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../base/failure.ts';
import type { Cue, Transcript } from '../transcript/cue.ts';
import { parseTranscript } from '../transcript/read.ts';
import { writeText, writeWebVtt } from '../transcript/write.ts';

/** By 1-based cue number. A speaker of null takes the name away. */
export interface CueEdit {
  cue: number;
  text?: string;
  speaker?: string | null;
}

export interface Edits {
  cues: CueEdit[];
  /** New names for all of a speaker's cues, by their present name. */
  speakers: Record<string, string>;
}

/** No cue is added or taken away, so links to cues hold in every version. */
export function editCues(cues: Cue[], edits: Edits): Cue[] {
  const names = new Map(Object.entries(edits.speakers));
  const edited: Cue[] = cues.map((cue) => ({ ...cue, speaker: names.get(cue.speaker ?? '') ?? cue.speaker }));
  for (const edit of edits.cues) edited[edit.cue - 1] = editedCue(edited, edit);
  if (saysTheSame(cues, edited))
    throw new Failure('invalid_request', 'Nothing was changed. Correct a word or name a speaker.');
  return edited;
}

export function changesAnything(cues: Cue[], edit: CueEdit): boolean {
  return !saysTheSame([editedCue(cues, edit)], [cues[edit.cue - 1]!]);
}

function editedCue(cues: Cue[], { cue: number, text, speaker }: CueEdit): Cue {
  const cue = cues[number - 1];
  if (!cue) throw new Failure('invalid_request', `cue: this transcript has ${cues.length} cues, counted from 1.`);
  return {
    ...cue,
    ...(speaker !== undefined && { speaker: speaker ?? undefined }),
    ...(text !== undefined && { text: text.replace(/\s+/g, ' '), unsure: undefined }),
  };
}

/** Plain text stays plain, unless it would then be read back as other cues. */
export function writeVersion(transcript: Transcript): { text: string; mediaType: string; extension: string } {
  if (transcript.cues.every(({ start }) => start === undefined)) {
    const text = writeText(transcript);
    if (saysTheSame(parseTranscript(text).cues, transcript.cues))
      return { text, mediaType: 'text/plain', extension: 'txt' };
  }
  return { text: writeWebVtt(transcript), mediaType: 'text/vtt', extension: 'vtt' };
}

function saysTheSame(one: Cue[], other: Cue[]): boolean {
  const said = (cues: Cue[]): unknown => cues.map(({ text, speaker }) => [text, speaker]);
  return isDeepStrictEqual(said(one), said(other));
}
