import { onTestFinished } from 'vitest';
import type { EngineOptions } from '../../main/engine.ts';
import { scratchFolder } from './scratch.ts';
import { siteIn } from './workstation.ts';

export { EVALUATION, LABELS, type Site, vttOf } from './workstation.ts';

export { scratchFolder };

/** A workstation for one test. */
export async function openSite(options: Partial<EngineOptions> = {}) {
  const site = await siteIn(scratchFolder(), Date.parse('2027-03-01T09:30:00Z'), options);
  onTestFinished(() => site.engine.close());
  return site;
}
