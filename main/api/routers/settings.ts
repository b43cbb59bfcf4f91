import { z } from 'zod';
import type { SettingChanges, SettingValues } from '../../settings/schema.ts';
import type { Settings } from '../../settings/settings.ts';
import { administrator, anyone, router } from '../procedures.ts';

/** Stands for a stored key, which is never shown again. Sent back unchanged, it keeps that key. */
const HIDDEN = '********';

function withoutSecrets(values: SettingValues): SettingValues {
  const model = values.language_model;
  return { ...values, language_model: model?.apiKey ? { ...model, apiKey: HIDDEN } : model };
}

/** A key is kept only for the address that it was given for. */
export function withStoredKey<Model extends { url: string; apiKey?: string }>(settings: Settings, model: Model): Model {
  if (model.apiKey !== HIDDEN) return model;
  const stored = settings.values.language_model;
  return { ...model, apiKey: model.url === stored?.url ? stored.apiKey : undefined };
}

export const settings = router({
  get: anyone.query(({ ctx }) => withoutSecrets(ctx.engine.settings.values)),

  prefer: anyone
    .input(z.object({ language: z.enum(['en', 'de']).nullish(), theme: z.enum(['light', 'dark']).nullish() }))
    .mutation(({ ctx, input }) => ctx.engine.settings.change(input)),

  change: administrator
    .input(z.custom<SettingChanges>((value) => typeof value === 'object' && value !== null))
    .mutation(({ ctx: { engine, actor }, input: changes }) => {
      if (changes.language_model) changes.language_model = withStoredKey(engine.settings, changes.language_model);
      engine.settings.change(changes);
      engine.audit.record(actor, 'settings.changed', Object.keys(changes).join());
      return withoutSecrets(engine.settings.values);
    }),
});
