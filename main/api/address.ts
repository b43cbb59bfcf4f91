import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { writeAtomically } from '../base/files.ts';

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

function portFile(dataFolder: string): string {
  return join(dataFolder, 'engine.port');
}

/** The port of the last host that stayed, which agents have in their settings. 0 if there has been none. */
export async function lastPort(dataFolder: string): Promise<number> {
  return Number(await readFile(portFile(dataFolder), 'utf8').catch(() => '')) || 0;
}

export function rememberPort(dataFolder: string, port: number): Promise<void> {
  return writeAtomically(portFile(dataFolder), String(port));
}
