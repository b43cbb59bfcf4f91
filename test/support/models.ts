import type { ModelName } from '../../main/models/catalog.ts';
import { defaultModelsFolder, ModelStore } from '../../main/models/store.ts';

/** Downloads what is missing into the normal cache, and returns that store. */
export async function ensureModels(...names: ModelName[]): Promise<ModelStore> {
  const store = new ModelStore(defaultModelsFolder());
  for (const name of names) await store.download(name);
  return store;
}
