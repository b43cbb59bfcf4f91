import { criteriaOf, windowAround } from '../flows/definition.ts';
import { audioTranscription, type Transcription, transcriptionSoFar } from './audio-transcription.ts';
import type { Context } from './context.ts';
import { emptyEvaluation, type Evaluation, evaluate } from './transcript-evaluation.ts';

/** Transcribes a recording, then evaluates it at once, in a window that holds just that transcript. */
export async function shiftHandover(context: Context): Promise<Transcription & Evaluation> {
  const transcription = await audioTranscription(context);
  const window = context.journal.step('window', () =>
    windowAround(context.artifacts.get(transcription.transcript_artifact_id).created_at),
  );
  const criteria = criteriaOf({ scope: 'own', labels: { site: transcription.site } });
  return { ...transcription, ...(await evaluate(context, criteria, window)) };
}

export function handoverSoFar(context: Context): Record<string, unknown> {
  return { ...transcriptionSoFar(context), ...emptyEvaluation(context) };
}
