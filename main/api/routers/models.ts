import { z } from 'zod';
import { audioSettings, hasWindows } from '../../flows/definition.ts';
import { MODEL_NAMES, type ModelName } from '../../models/catalog.ts';
import { speechModel } from '../../settings/recognition.ts';
import { administrator, anyone, router } from '../procedures.ts';

export const models = router({
  /** `needed`: with the site's settings, transcribing and evaluating use it. */
  list: anyone.query(({ ctx: { engine } }) => {
    const needed = [speechModel(engine.settings), 'minilm'];
    return engine.downloads.list().map((model) => ({ ...model, needed: needed.includes(model.name) }));
  }),

  neededBy: anyone.input(z.object({ flow: z.string() })).query(({ ctx: { engine }, input }): ModelName[] => {
    const { definition } = engine.flows.get(input.flow);
    const server = hasWindows(definition) ? undefined : engine.servers.find(audioSettings(definition).server);
    return server && engine.servers.isBundled(server) ? [speechModel(engine.settings), 'minilm'] : ['minilm'];
  }),

  /** Starts it. `list` shows how it goes. */
  download: anyone
    .input(z.object({ name: z.enum(MODEL_NAMES) }))
    .mutation(({ ctx, input }) => ctx.engine.downloads.start(input.name)),

  import: administrator
    .input(z.object({ folder: z.string() }))
    .mutation(({ ctx, input }) => ctx.engine.models.importFolder(input.folder)),
});
