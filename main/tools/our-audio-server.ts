import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SELF } from '../base/package.ts';
import type { Server } from './servers.ts';

export const AUDIO_SERVER = 'audio-mcp';

export function bundledAudioServer(dataFolder: string, modelsFolder: string): Server {
  const env = { ...process.env, ...SELF.env, SHIFTSCRIBE_MODELS: modelsFolder } as Record<string, string>;
  const args = [...SELF.args, AUDIO_SERVER, '--data', dataFolder];
  return { id: AUDIO_SERVER, address: { command: SELF.command, args, env }, tools: [] };
}

export function spoolFolder(dataFolder: string): string {
  return join(dataFolder, 'spool');
}

/** The recordings that it holds. Looking at its folder saves starting it for nothing. */
export function spooledRefs(dataFolder: string): string[] {
  const folder = spoolFolder(dataFolder);
  return existsSync(folder) ? readdirSync(folder).filter((name) => /^[0-9a-f-]{36}$/.test(name)) : [];
}
