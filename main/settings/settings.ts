import { checked } from '../base/failure.ts';
import { siteKey } from '../base/labels.ts';
import type { Database } from '../db/database.ts';
import { type SettingChanges, type SettingValues, type Site, settingsSchema } from './schema.ts';

/** Only what someone has set is stored, so that the rest follows the defaults. */
export class Settings {
  readonly #db: Database;
  #values: SettingValues;

  constructor(db: Database) {
    this.#db = db;
    const stored = db.all<{ id: string; value: unknown }>('SELECT * FROM settings');
    this.#values = settingsSchema.parse(Object.fromEntries(stored.map(({ id, value }) => [id, value])));
  }

  get values(): Readonly<SettingValues> {
    return this.#values;
  }

  site(name: string): Site | undefined {
    return this.#values.sites.find((site) => site.name === siteKey(name));
  }

  change(changes: SettingChanges): void {
    const values = checked(settingsSchema, { ...this.#values, ...changes });
    this.#db.transaction(() => {
      for (const id of Object.keys(changes) as (keyof SettingValues)[]) {
        this.#db.insert('settings', { id, value: values[id] }, 'REPLACE');
      }
    });
    this.#values = values;
  }
}
