import { onTestFinished } from 'vitest';
import { attach } from '../../main/api/attach.ts';
import type { HostOptions } from '../../main/api/host.ts';
import { fakeAnalyst } from './fake-analyst.ts';
import { scratchFolder } from './site.ts';

/** The app without its window: an engine on a loopback port, for one test. */
export async function startApp(options: Partial<HostOptions> = {}) {
  const dataFolder = options.dataFolder ?? scratchFolder();
  const attachment = await attach({ dataFolder, stays: true, analyst: fakeAnalyst(), ...options });
  onTestFinished(() => attachment.detach());
  return { ...attachment, dataFolder, url: attachment.address.url, engine: attachment.host!.engine };
}

export type App = Awaited<ReturnType<typeof startApp>>;
