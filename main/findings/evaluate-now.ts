import type { Artifact } from '../artifacts/artifact.ts';
import type { ArtifactStore } from '../artifacts/store.ts';
import { windowAround } from '../flows/definition.ts';
import type { Runner } from '../flows/runner.ts';
import type { Run, Trigger } from '../flows/runs.ts';
import type { Coverage } from './coverage.ts';

interface EvaluationParts {
  artifacts: ArtifactStore;
  runner: Runner;
  coverage(): Coverage;
}

/** Starts the evaluations that cover these transcripts, without waiting for the hour. */
export function evaluateSoon(parts: EvaluationParts, transcripts: Artifact[], by: string): void {
  const coverage = parts.coverage();
  for (const flow of new Set(transcripts.flatMap((transcript) => coverage.flowsFor(transcript)))) {
    parts.runner.start(flow, { type: 'transcript', payload: {} }, by);
  }
}

/** Gives a transcript a window of its own, however old it is. Undefined if no flow covers it. */
export function evaluateAlone(
  parts: EvaluationParts,
  transcript: Artifact,
  type: Trigger['type'],
  by: string,
): Run | undefined {
  const [flow] = parts.coverage().flowsFor(transcript);
  return flow && parts.runner.start(flow, { type, payload: { window: windowAround(transcript.created_at) } }, by);
}

/** For a run that has ended: what came in through the window or a watched folder is evaluated at once. */
export function evaluateTranscribed(
  parts: EvaluationParts,
  { definition, trigger_event, result, started_by }: Run,
): void {
  if (definition.program !== 'audio-transcription' || !['window', 'folder'].includes(trigger_event.type)) return;
  const id = result?.transcript_artifact_id;
  const transcript = typeof id === 'string' && parts.artifacts.find(id);
  if (transcript) evaluateSoon(parts, [transcript], started_by);
}
