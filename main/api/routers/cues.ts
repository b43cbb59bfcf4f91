import { parse } from 'node:path';
import { z } from 'zod';
import type { Engine } from '../../engine.ts';
import type { Transcript } from '../../transcript/cue.ts';
import { EXPORT_FORMATS, exportTranscript } from '../../transcript/export.ts';
import { parseTranscript } from '../../transcript/read.ts';
import { administrator, anyone, byId, router } from '../procedures.ts';
import { audioOf } from '../views.ts';

function read({ artifacts }: Engine, id: string): Transcript {
  return parseTranscript(artifacts.text(artifacts.get(id)));
}

/** A transcript's words. They never change, so the window asks for them once. */
export const cues = router({
  all: anyone.input(byId).query(({ ctx, input }) => read(ctx.engine, input.id).cues),

  /** The numbered cues with those `around` them, and the audio to play them from. */
  passage: anyone.input(byId.extend({ cues: z.array(z.int()), around: z.int().min(0) })).query(({ ctx, input }) => ({
    audio_id: audioOf(ctx.engine, input.id)?.id,
    cues: read(ctx.engine, input.id)
      .cues.map((cue, index) => ({ ...cue, number: index + 1 }))
      .filter(({ number }) => input.cues.some((quoted) => Math.abs(quoted - number) <= input.around)),
  })),

  export: administrator
    .input(byId.extend({ format: z.enum(EXPORT_FORMATS) }))
    .mutation(({ ctx: { engine, actor }, input: { id, format } }) => {
      const title = parse(engine.artifacts.get(id).name).name;
      const text = exportTranscript(read(engine, id), format, title);
      engine.audit.record(actor, 'transcript.exported', id, { format });
      return { name: `${title}.${format}`, text };
    }),
});
