// node test/bench/custody.ts [TRANSCRIPTS]: backup, erasure and retention on a store of that many, each with findings and a report.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { LABELS, siteIn, vttOf } from '../support/workstation.ts';

const count = Number(process.argv[2] ?? 10_000);
const OLDER = 500;
const folder = mkdtempSync(join(tmpdir(), 'shiftscribe-bench-'));
const site = await siteIn(folder, Date.now());

function store(number: number) {
  const { artifacts, findings } = site.engine;
  if (number === OLDER) site.pass(20 * DAY);
  const word = (place: number) => `w${((number * 7919 + place * 104_729) % 20_011).toString(36)}`;
  const lines = Array.from({ length: 40 }, (_, line) =>
    Array.from({ length: 12 }, (_, at) => word(line * 12 + at)).join(' '),
  );
  const owner = { agentId: 'bench', sessionId: `session ${number}` };
  const content = Buffer.from(vttOf(...lines, `Number ${number}`));
  const transcript = artifacts.deposit({ ...owner, name: 'a.vtt', mediaType: 'text/vtt', content, labels: LABELS });
  for (const quote of lines.slice(0, 4)) {
    const words = { title: quote, quote, maskedQuote: quote, signature: '' };
    findings.add(transcript, { ...words, class: 'info', topic: 'other', cues: [1], resolves: false });
  }
  const report = Buffer.from(
    `# Report\n\n## [a.vtt](${transcript.content_block.uri})\n\n${lines.slice(0, 4).join('\n')}`,
  );
  const labels = { report: 'transcript-evaluation' };
  artifacts.deposit({ ...owner, name: 'report.md', mediaType: 'text/markdown', content: report, labels });
  return transcript.id;
}

async function measure(name: string, work: () => Promise<unknown>) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await setTimeout(5);
  const start = performance.now();
  await work();
  const took = performance.now() - start;
  await setTimeout(5);
  console.log(`${name}: ${took.toFixed(0)} ms, the API waits up to ${(delay.max / 1e6).toFixed(0)} ms`);
  delay.disable();
}

try {
  const ids = site.engine.db.transaction(() => Array.from({ length: count }, (_, number) => store(number)));
  site.engine.db.sqlite.pragma('wal_checkpoint(TRUNCATE)');
  console.log(`${count} transcripts, ${(statSync(join(folder, 'data/shiftscribe.db')).size / 1e6).toFixed(0)} MB`);
  await site.api.settings.change({ transcript_retention_days: 30 });
  await site.catchUp();
  site.pass(HOUR);
  await measure('an hour with nothing due', () => site.catchUp());
  await measure('backup', () => site.api.backups.take());
  await measure('erasure, with one backup', () => site.api.custody.erase({ id: ids[count >> 1]! }));
  rmSync(site.engine.custody.backups.folder, { recursive: true });
  site.pass(11 * DAY);
  await measure(`expiring ${OLDER}`, () => site.api.custody.applyRetention());
} finally {
  await site.engine.close();
  rmSync(folder, { recursive: true });
}
