import { setImmediate } from 'node:timers/promises';
import type { Analyst } from '../analyst/analysis.ts';
import { isOutdated } from '../analyst/matter.ts';
import type { Findings } from '../findings/findings.ts';
import type { ItemStore } from './store.ts';

interface Parts {
  analyst: Analyst;
  findings: Findings;
  items: ItemStore;
  signal: AbortSignal;
}

/** After an upgrade that brings a newly trained analyst, has it sign all that placing these transcripts will compare. */
export async function renewSignatures(
  { analyst, findings, items, signal }: Parts,
  transcriptIds: string[],
): Promise<void> {
  const found = transcriptIds.flatMap((id) => findings.of(id));
  for (const [site, own] of Map.groupBy(found, (finding) => finding.site)) {
    for (const { id, quote } of [...items.recognisable(site), ...own].filter(isOutdated)) {
      signal.throwIfAborted();
      findings.setSignature(id, await analyst.sign(quote));
    }
    await setImmediate();
  }
}
