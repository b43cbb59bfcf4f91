import { describeFailure } from '../base/failure.ts';
import type { ModelStore } from '../models/store.ts';
import type { Analysis, Analyst } from './analysis.ts';
import { AnalystProcess } from './process.ts';
import { writeSummary } from './summary.ts';

const IDLE_MILLISECONDS = 120_000;

export function createAnalyst({ models }: { models: Pick<ModelStore, 'folderOf'> }): Analyst {
  const worker = new AnalystProcess(() => models.folderOf('minilm'), IDLE_MILLISECONDS);
  return {
    async analyze(transcript, options = {}) {
      if (transcript.cues.every(({ text }) => text.trim() === '')) {
        const language = transcript.language ?? 'en';
        return { language, summary: writeSummary([], [], language), findings: [] };
      }
      const signal = AbortSignal.any([worker.closed, ...(options.signal ? [options.signal] : [])]);
      if (!options.languageModel) return worker.ask({ transcript }, signal);

      // Masking needs the built-in model, so its absence is reported before any text is sent.
      await worker.ask(undefined, signal);
      const { consult } = await import('./language-model/consult.ts');
      const answer = await consult(options.languageModel, transcript.cues, { ...options, signal }).catch(
        describeFailure,
      );
      if (Array.isArray(answer)) return worker.ask({ transcript, proposals: answer }, signal);
      return { ...(await worker.ask<Analysis>({ transcript }, signal)), fallback: answer.hint };
    },
    mask: async (text) => (text.trim() ? worker.ask({ mask: text }) : text),
    sign: (text) => worker.ask({ sign: text }),
    prepare: () => void worker.ask().catch(() => {}),
    close: () => worker.close(),
  };
}
