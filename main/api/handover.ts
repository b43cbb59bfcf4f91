import { z } from 'zod';
import { Failure } from '../base/failure.ts';
import { checkedLabels } from '../base/labels.ts';
import { recognitionOptions } from '../settings/recognition.ts';
import type { Context } from './procedures.ts';
import { type RunView, runView } from './views.ts';

export const handoverSchema = z.object({
  site: z.string().default(''),
  shift: z.string().default(''),
  consent_basis: z.string().default(''),
  language: z.string().optional(),
});

export type Handover = z.output<typeof handoverSchema>;
export type HandoverLabels = Omit<Handover, 'language'>;

/** For the ways in that store something at once, and so cannot ask later. */
export function handoverLabels({ site, shift, consent_basis }: Handover): HandoverLabels {
  const labels = { site, shift, consent_basis, ...checkedLabels({ site, shift, consent_basis }) };
  const blank = Object.entries(labels).find(([, value]) => !value.trim());
  if (blank) throw new Failure('invalid_request', `${blank[0]}: this is blank. Nothing is stored without it.`);
  return labels;
}

/** Streams a file from the window straight to the audio server, so that we keep no copy of our own. */
export async function transcribeUpload(
  { engine, via, actor }: Context,
  about: { name: string; size_bytes?: number },
  handover: Handover,
  file: AsyncIterable<Uint8Array>,
): Promise<RunView> {
  const { transcriptions, settings } = engine;
  const labels = handoverLabels(handover);
  const { site, shift } = labels;
  const { audio_ref } = await transcriptions
    .server()
    .handOver(file, { ...about, site, shift, model: recognitionOptions(settings, site).model });
  settings.change({ last_labels: labels });
  const payload = { ...labels, language: handover.language, audio_ref };
  return runView(engine, transcriptions.start({ type: via, payload }, actor));
}
