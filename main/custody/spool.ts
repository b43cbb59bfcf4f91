import { resultFailure } from '../base/mcp-result.ts';
import { AUDIO_SERVER, spooledRefs } from '../tools/our-audio-server.ts';
import type { Parts } from './parts.ts';

export async function release(parts: Parts, refs: string[]): Promise<void> {
  for (const audio_ref of spooledRefs(parts.dataFolder).filter((ref) => refs.includes(ref))) {
    const result = await parts.connections.use(AUDIO_SERVER, (server) => server.call('release_audio', { audio_ref }));
    if (result.isError) throw resultFailure(result);
  }
}

/** The server sweeps what is past its time when it starts, and while it runs. */
export async function lookInOnSpool(parts: Parts): Promise<void> {
  if (spooledRefs(parts.dataFolder).length) await parts.connections.use(AUDIO_SERVER, async () => {});
}
