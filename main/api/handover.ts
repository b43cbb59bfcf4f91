import { z } from 'zod';
import { Failure } from '../base/failure.ts';
import { checkedLabels } from '../base/labels.ts';
import { audioSettings, checkedPayload } from '../flows/definition.ts';
import type { Trigger } from '../flows/runs.ts';
import { recognitionOptions } from '../settings/recognition.ts';
import { AudioServer } from '../tools/audio-server.ts';
import type { Context } from './procedures.ts';
import { type RunView, runView } from './views.ts';

export const TRANSCRIPTION_FLOW = 'audio-transcription-agent';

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

/** Whoever transcribes has chosen to run the flow, so it is enabled then. */
export function startTranscription({ engine, actor, via }: Context, trigger: Omit<Trigger, 'type'>): RunView {
  const { flows, runner, db } = engine;
  const run = db.transaction(() => {
    const flow = flows.get(TRANSCRIPTION_FLOW);
    const payload = checkedPayload(flow.definition, trigger.payload);
    return runner.start(
      flow.enabled ? flow : flows.enable(flow.slug, {}, actor),
      { ...trigger, payload, type: via },
      actor,
    );
  });
  return runView(engine, run);
}

/** Streams a file from the window straight to the audio server, so that we keep no copy of our own. */
export async function transcribeUpload(
  context: Context,
  name: string,
  handover: Handover,
  file: AsyncIterable<Uint8Array>,
): Promise<RunView> {
  const { flows, connections, settings } = context.engine;
  const labels = handoverLabels(handover);
  const server = new AudioServer(connections, audioSettings(flows.get(TRANSCRIPTION_FLOW).definition), () => {});
  const { site, shift } = labels;
  const audio_ref = await server.handOver(file, { name, site, shift, model: recognitionOptions(settings, site).model });
  settings.change({ last_labels: labels });
  return startTranscription(context, { payload: { ...labels, language: handover.language, audio_ref } });
}
