import { resolve } from 'node:path';
import { z } from 'zod';
import { importTranscripts } from '../../artifacts/import.ts';
import { versionsOf } from '../../artifacts/versions.ts';
import { Failure } from '../../base/failure.ts';
import { checkedFileSize } from '../../base/files.ts';
import { draftOf } from '../../corrections/drafts.ts';
import { evaluateAlone, evaluateSoon } from '../../findings/evaluate-now.ts';
import { riskOf } from '../../findings/risk.ts';
import { shiftDate } from '../../settings/shifts.ts';
import { handoverLabels, handoverSchema } from '../handover.ts';
import { anyone, byId, reviewer, router } from '../procedures.ts';
import { audioOf, findingView, runView, shownFindings } from '../views.ts';
import { searchSchema } from './artifacts.ts';

export const transcripts = router({
  list: anyone.input(searchSchema).query(({ ctx: { engine }, input }) => {
    const page = engine.artifacts.index.search({ ...input, kinds: ['transcript'] });
    const coverage = engine.coverage();
    const items = page.items.map((transcript) => {
      const open = shownFindings(engine, transcript.id).filter((finding) => finding.class !== 'info');
      const hazards = open.filter(riskOf).length;
      return { ...transcript, evaluation: coverage.stateOf(transcript), open_findings: open.length, hazards };
    });
    return { ...page, items };
  }),

  get: anyone.input(byId).query(({ ctx: { engine }, input: { id } }) => {
    const { artifacts, findings } = engine;
    const artifact = artifacts.get(id);
    const versions = versionsOf(engine.db, id);
    const kept = artifacts.children(id).filter(({ availability }) => availability === 'available');
    const summary = kept.find(({ content_type }) => content_type === 'text/markdown');
    return {
      artifact,
      /** From the original to the latest. */
      versions: versions.map((version) => ({ ...version, created_at: artifacts.get(version.id).created_at })),
      draft: draftOf(engine.db, id),
      summary: summary ? artifacts.text(summary) : null,
      audio: audioOf(engine, id) ?? null,
      evaluation: engine.coverage().stateOf(artifact),
      analysis: findings.analysis(id) ?? null,
      findings: shownFindings(engine, id).map((finding) => findingView(engine, finding)),
    };
  }),

  /** Recent transcripts that have not been evaluated, and whether they will be. */
  unevaluated: anyone.query(({ ctx: { engine } }) => {
    const coverage = engine.coverage();
    const transcripts = coverage.unevaluated(engine.clock(), 100).map((id) => engine.artifacts.get(id));
    return transcripts.map((transcript) => ({ ...transcript, evaluation: coverage.stateOf(transcript) }));
  }),

  /** For a transcript that is older than the flows' windows, or could not be read last time. */
  evaluate: reviewer.input(byId).mutation(({ ctx: { engine, actor, via }, input }) => {
    const run = evaluateAlone(engine, engine.artifacts.get(input.id), via, actor);
    if (!run)
      throw new Failure(
        'flow_disabled',
        'No evaluation covers this transcript. Turn on hourly evaluation for its site.',
      );
    return runView(engine, run);
  }),

  /** A file on this machine. A browser posts its file to `/api/recordings` instead. */
  transcribeFile: anyone
    .input(handoverSchema.extend({ path: z.string() }))
    .mutation(async ({ ctx, input: { path, ...payload } }) => {
      if (ctx.via !== 'command') throw new Failure('forbidden', 'Only the command line can name a file by its path.');
      await checkedFileSize(path);
      return runView(
        ctx.engine,
        ctx.engine.transcriptions.start({ type: ctx.via, payload, file: resolve(path) }, ctx.actor),
      );
    }),

  import: anyone
    .input(handoverSchema.extend({ files: z.array(z.object({ name: z.string(), base64: z.string() })).min(1) }))
    .mutation(({ ctx: { engine, actor, via }, input }) => {
      const given = handoverLabels(input);
      const labels = { ...given, shift_date: shiftDate(engine.settings.site(given.site), given.shift, engine.clock()) };
      const files = input.files.map(({ name, base64 }) => ({ name, bytes: Buffer.from(base64, 'base64') }));
      return engine.db.transaction(() => {
        const imported = importTranscripts(engine.artifacts, files, labels);
        for (const { id } of imported) engine.audit.record(actor, 'transcript.imported', id);
        if (via === 'window') {
          engine.settings.change({ last_labels: given });
          evaluateSoon(engine, imported, actor);
        }
        return imported;
      });
    }),
});
