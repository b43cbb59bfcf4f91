import { randomUUID } from 'node:crypto';
import { Failure } from '../base/failure.ts';
import type { Labels } from '../base/labels.ts';
import type { Transcript } from '../transcript/cue.ts';
import { decodeText, parseTranscript, transcriptType } from '../transcript/read.ts';
import type { Artifact } from './artifact.ts';
import { checkSize, looksLikeAudio, nameFrom } from './content.ts';
import type { ArtifactStore } from './store.ts';

/** The `agent_id` of what a person stores directly. */
const OPERATOR = 'operator';

export interface TranscriptFile {
  name: string;
  bytes: Buffer;
}

/** Reads a WebVTT, SRT or text file as people save it. A refusal names the file. */
export function readTranscriptFile({ name, bytes }: TranscriptFile): { text: string; transcript: Transcript } {
  try {
    checkSize('transcript', bytes.length);
    if (looksLikeAudio(bytes))
      throw new Failure('transcript_not_text', 'This is a recording, not a transcript. Transcribe it instead.');
    const text = decodeText(bytes).replaceAll('\0', '\uFFFD');
    if (!text.trim()) throw new Failure('transcript_empty', 'This file is empty. Export the transcript again.');
    return { text, transcript: parseTranscript(text) };
  } catch (error) {
    throw error instanceof Failure ? new Failure(error.code, `${name}: ${error.hint}`) : error;
  }
}

/** Call it in a transaction, so that one bad file leaves none stored. */
export function importTranscripts(store: ArtifactStore, files: TranscriptFile[], labels: Labels): Artifact[] {
  const owner = { agentId: OPERATOR, sessionId: randomUUID() };
  return files.map((file) => {
    const { text } = readTranscriptFile(file);
    const content = { mediaType: transcriptType(text), content: Buffer.from(text) };
    return store.deposit({ ...owner, ...content, name: nameFrom(file.name), kind: 'transcript', labels });
  });
}
