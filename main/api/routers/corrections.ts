import { z } from 'zod';
import { MAX_LABEL_LENGTH, siteKey } from '../../base/labels.ts';
import { correctTranscript, draftCorrections } from '../../corrections/corrections.ts';
import { discardDraft } from '../../corrections/drafts.ts';
import { evaluateSoon } from '../../findings/evaluate-now.ts';
import { anyone, byId, reviewer, router } from '../procedures.ts';

const speaker = z
  .string()
  .trim()
  .min(1)
  .max(64)
  .transform((name) => name.replace(/\s+/g, ' '));

const cueEdit = z.object({
  cue: z.int().min(1),
  text: z.string().trim().min(1, 'must not be empty; write […] for words that were never said').optional(),
  speaker: speaker.nullish(),
});

export const corrections = router({
  /** Changes no transcript, so only saving needs a reviewer. `transcripts.get` gives the draft. */
  addToDraft: anyone
    .input(byId.extend({ cues: z.array(cueEdit) }))
    .mutation(({ ctx, input }) => draftCorrections(ctx.engine, input.id, input.cues)),

  discardDraft: anyone.input(byId).mutation(({ ctx, input }) => discardDraft(ctx.engine.db, input.id)),

  /** Returns the new version, and terms that its site's vocabulary could take. */
  save: reviewer
    .input(byId.extend({ cues: z.array(cueEdit).default([]), speakers: z.record(z.string(), speaker).default({}) }))
    .mutation(async ({ ctx: { engine, actor, via }, input: { id, ...edits } }) => {
      const saved = await correctTranscript(engine, id, edits, actor);
      const isEvaluated = engine.findings.evaluations(saved.artifact.id).length > 0;
      if (!isEvaluated && via === 'window') evaluateSoon(engine, [saved.artifact], actor);
      return saved;
    }),

  /** Adds a term to a site's vocabulary, and returns that. */
  acceptOffer: reviewer
    .input(
      z.object({ site: z.string().trim().min(1).max(MAX_LABEL_LENGTH).transform(siteKey), term: z.string().trim() }),
    )
    .mutation(({ ctx: { engine, actor }, input: { site: name, term } }) => {
      const { settings, audit } = engine;
      const site = settings.site(name);
      const known = site?.vocabulary ?? [];
      if (known.some((other) => other.toLowerCase() === term.toLowerCase())) return known;
      const changed = { ...site, name, vocabulary: [...known, term] };
      const { sites } = settings.values;
      settings.change({ sites: site ? sites.map((other) => (other === site ? changed : other)) : [...sites, changed] });
      audit.record(actor, 'vocabulary.added', name);
      return changed.vocabulary;
    }),
});
