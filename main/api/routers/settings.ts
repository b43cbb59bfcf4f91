import { z } from 'zod';
import type { SettingChanges, SettingValues } from '../../settings/schema.ts';
import { administrator, anyone, router } from '../procedures.ts';

/** Stands for a stored key, which is never shown again. Sent back unchanged, it keeps that key. */
const HIDDEN = '********';

function withoutSecrets(values: SettingValues): SettingValues {
  const model = values.language_model;
  return { ...values, language_model: model?.apiKey ? { ...model, apiKey: HIDDEN } : model };
}

export const settings = router({
  get: anyone.query(({ ctx }) => withoutSecrets(ctx.engine.settings.values)),

  change: administrator
    .input(z.custom<SettingChanges>((value) => typeof value === 'object' && value !== null))
    .mutation(({ ctx: { engine, actor }, input: changes }) => {
      const stored = engine.settings.values.language_model;
      const model = changes.language_model;
      // A key is kept only for the address that it was given for.
      if (model?.apiKey === HIDDEN) model.apiKey = model.url === stored?.url ? stored.apiKey : undefined;
      engine.settings.change(changes);
      engine.audit.record(actor, 'settings.changed', Object.keys(changes).join());
      return withoutSecrets(engine.settings.values);
    }),
});
