// `node test/bench/backlog.ts` times raising the findings of 500 analysed transcripts, on top of 90 days of earlier ones.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { siteIn } from '../support/workstation.ts';
import { handover, seedFolder } from './store-seed.ts';

const [EARLIER, BACKLOG] = [6500, 500];
const folder = mkdtempSync(join(tmpdir(), 'shiftscribe-bench-'));
await seedFolder(join(folder, 'data'), EARLIER);
const site = await siteIn(folder, Date.now());
for (let index = EARLIER; index < EARLIER + BACKLOG; index++) {
  const { vtt, labels, findings } = handover(index);
  const files = [{ name: 'a.vtt', base64: Buffer.from(vtt).toString('base64') }];
  const [transcript] = await site.api.transcripts.import({ ...labels, files });
  site.engine.findings.record(transcript!, { analysis: { language: 'en', summary: '', findings }, truncated: false });
}

const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
await setTimeout(10);
const start = performance.now();
await site.api.runs.start({ flow: 'transcript-evaluation' });
await site.engine.idle();
const total = performance.now() - start;
await setTimeout(10);
console.log(`Raised in ${total.toFixed(0)} ms. The longest stall took ${(delay.max / 1e6).toFixed(0)} ms.`);
await site.engine.close();
rmSync(folder, { recursive: true });
