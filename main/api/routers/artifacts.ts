import { z } from 'zod';
import { KINDS } from '../../artifacts/artifact.ts';
import { isTextType } from '../../artifacts/content.ts';
import { timeSchema } from '../../base/clock.ts';
import { anyone, byId, router } from '../procedures.ts';

export const searchSchema = z.object({
  q: z.string().max(500).optional(),
  labels: z.record(z.string(), z.string()).optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  limit: z.int().min(1).max(200).default(50),
  cursor: z.string().optional(),
});

export const artifacts = router({
  search: anyone
    .input(searchSchema.extend({ kinds: z.array(z.enum(KINDS)).optional() }))
    .query(({ ctx, input }) => ctx.engine.artifacts.index.search(input)),

  /** The bytes of any artifact are at `/api/artifacts/ID/content`. */
  get: anyone.input(byId).query(({ ctx: { engine }, input }) => {
    const artifact = engine.artifacts.get(input.id);
    const hasText = artifact.availability === 'available' && isTextType(artifact.content_type);
    return { artifact, text: hasText ? engine.artifacts.text(artifact) : null };
  }),
});
