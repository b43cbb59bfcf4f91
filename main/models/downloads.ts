import { describeFailure, type FailureData } from '../base/failure.ts';
import type { ModelName } from './catalog.ts';
import type { ModelProgress, ModelState, ModelStore } from './store.ts';

export interface ModelStatus extends ModelState {
  progress?: ModelProgress;
  /** Why the last download failed. */
  error?: FailureData;
}

/** Downloads that go on in the background, while the window looks in on them. */
export class Downloads {
  readonly #store: ModelStore;
  readonly #latest = new Map<ModelName, Pick<ModelStatus, 'progress' | 'error'>>();
  readonly #closing = new AbortController();

  constructor(store: ModelStore) {
    this.#store = store;
  }

  list(): ModelStatus[] {
    return this.#store.list().map((model) => ({ ...model, ...this.#latest.get(model.name) }));
  }

  start(name: ModelName): void {
    if (this.#latest.get(name)?.progress) return;
    const onProgress = (progress: ModelProgress): void => void this.#latest.set(name, { progress });
    onProgress({ phase: 'waiting', done: 0, total: 0 });
    this.#store.download(name, { onProgress, signal: this.#closing.signal }).then(
      () => this.#latest.delete(name),
      (error: unknown) => this.#latest.set(name, { error: describeFailure(error) }),
    );
  }

  close(): void {
    this.#closing.abort();
  }
}
