import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** How to reach the engine that owns a data folder. */
export interface Address {
  url: string;
  token: string;
  version: string;
  /** False for a command that hosts the engine only for a moment. */
  stays: boolean;
}

export function defaultDataFolder(): string {
  return resolve(process.env.SHIFTSCRIBE_DATA || envPaths('shiftscribe', { suffix: '' }).data);
}

export function addressFile(dataFolder: string): string {
  return join(dataFolder, 'engine.json');
}

/** Undefined while the owner is starting or stopping. */
export function readAddress(dataFolder: string): Promise<Address | undefined> {
  return readFile(addressFile(dataFolder), 'utf8')
    .then((text) => JSON.parse(text) as Address)
    .catch(() => undefined);
}
