import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../flows/runs.ts';
import { resultFailure } from '../base/mcp-result.ts';
import type { Parts } from './parts.ts';

export const AUDIO_SERVER = 'audio-mcp';

/** The recordings that our audio server holds. Looking at its folder saves starting it for nothing. */
export function spooledRefs({ dataFolder }: Parts): string[] {
  const folder = join(dataFolder, 'spool');
  return existsSync(folder) ? readdirSync(folder).filter((name) => /^[0-9a-f-]{36}$/.test(name)) : [];
}

export function refOf({ runs }: Parts, run: Run): string | undefined {
  const fetched = runs.steps(run.id).find(({ name }) => name === 'get audio');
  return (fetched?.result as { ref: string } | undefined)?.ref;
}

export async function release(parts: Parts, refs: string[]): Promise<void> {
  for (const audio_ref of spooledRefs(parts).filter((ref) => refs.includes(ref))) {
    const result = await parts.connections.use(AUDIO_SERVER, (server) => server.call('release_audio', { audio_ref }));
    if (result.isError) throw resultFailure(result);
  }
}

/** The server sweeps what is past its time when it starts, and while it runs. */
export async function lookInOnSpool(parts: Parts): Promise<void> {
  if (spooledRefs(parts).length) await parts.connections.use(AUDIO_SERVER, async () => {});
}
