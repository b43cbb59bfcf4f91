import { z } from 'zod';
import { findLocalLanguageModels, leavesMachine, testLanguageModel } from '../../analyst/language-model/setup.ts';
import { languageModelSchema } from '../../settings/schema.ts';
import { administrator, anyone, router } from '../procedures.ts';
import { withStoredKey } from './settings.ts';

export const languageModel = router({
  /** Asks the usual servers on this machine, or else the one at `url`, which models they offer. */
  find: administrator
    .input(languageModelSchema.pick({ url: true }).partial())
    .mutation(({ input: { url } }) => findLocalLanguageModels(url ? [url] : undefined)),

  /** Sends a made-up handover, so it can be tried before it is saved. */
  test: administrator
    .input(languageModelSchema)
    .mutation(({ ctx, input }) => testLanguageModel(withStoredKey(ctx.engine.settings, input))),

  leavesMachine: anyone.input(z.object({ url: z.string() })).query(({ input }) => leavesMachine(input.url)),
});
