// `node test/bench/store.ts COUNT [--folder DIR] [--backlog 500]` times the built app on a folder of COUNT transcripts.
// The folder is seeded on first use, and kept. `--backlog` adds that many for the real analyst, and needs its model.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { attach } from '../../main/api/attach.ts';
import { DAY, timestamp } from '../../main/base/clock.ts';
import { connectAgent, overHttp } from '../agents/support.ts';
import { commandLine } from '../support/command.ts';
import { EVALUATION } from '../support/workstation.ts';
import { handover, seedFolder, SITES } from './store-seed.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { folder: { type: 'string' }, backlog: { type: 'string' } },
});
const count = Number(positionals[0] ?? 10_000);
const dataFolder = values.folder ?? join(tmpdir(), `shiftscribe-bench-${count}`);

const pick = (words: string) => (turn: number) => words.split(',')[turn % words.split(',').length]!;
const common = pick('the,and,is,die,und,on,shift,ist,it');
const prefix = pick('pall,fork,temp,schicht,cont,that,maschine,stop,with,nicht');
const site = (turn: number) => `site-${turn % SITES}`;
const week = (turn: number) => {
  const until = timestamp(new Date(), -((turn * count) / 2400) * DAY);
  return { since: timestamp(until, -7 * DAY), until };
};

const SEARCHES: Record<string, (turn: number) => object> = {
  'common word': (turn) => ({ q: common(turn) }),
  'rare word': (turn) => ({ q: `WO${(turn * 7919) % count}` }),
  prefix: (turn) => ({ q: prefix(turn) }),
  'three words': (turn) => ({ q: `${common(turn)} ${prefix(turn)} ${prefix(turn + 3)}` }),
  'common and rare': (turn) => ({ q: `${prefix(turn)} WO${(turn * 7919) % count}` }),
  labels: (turn) => ({ labels: { site: site(turn), shift: 'night' } }),
  window: week,
  'word, label and window': (turn) => ({ q: prefix(turn), labels: { site: site(turn) }, ...week(turn) }),
};

const rows: Record<string, object> = {};

function record(name: string, times: number[]) {
  const at = (share: number) =>
    Number(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!.toFixed(1));
  rows[name] = { calls: times.length, 'median ms': at(0.5), 'p95 ms': at(0.95) };
}

async function duration(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(name: string, turns: number, work: (turn: number) => Promise<unknown>) {
  const times = [];
  for (let turn = 0; turn < turns; turn++) times.push(await duration(() => work(turn)));
  record(name, times);
}

async function serve() {
  const child = commandLine(dataFolder).start('serve');
  const startedIn = await duration(() => once(child.stdout, 'data'));
  const stop = () => child.kill() && once(child, 'exit');
  const megabytes = () => Math.round((Number(execFileSync('ps', ['-o', 'rss=', '-p', `${child.pid}`])) * 1024) / 1e6);
  return { startedIn, stop, megabytes };
}

async function evaluate() {
  let run = await api.runs.start.mutate({ flow: EVALUATION });
  while (run.state === 'running') run = await api.runs.follow.query({ id: run.run_id });
  if (run.error) throw new Error(run.error.hint);
}

async function timeSearches() {
  const { token } = await api.agents.add.mutate({ name: `bench ${Date.now()}`, grantAccountScope: true });
  const agent = await connectAgent(overHttp(address.url, token));
  for (const [name, query] of Object.entries(SEARCHES)) {
    await measure(`API search: ${name}`, 30, (turn) => api.artifacts.search.query({ ...query(turn), limit: 20 }));
    await measure(`MCP search: ${name}`, 30, async (turn) => {
      const { error } = await agent.data('search_artifacts', { ...query(turn), scope: 'account' });
      if (error) throw new Error(error.hint);
    });
  }
  await agent.client.close();
}

async function timeBacklog(size: number) {
  writeFileSync(join(dataFolder, 'seeded'), 'changed');
  for (let index = count; index < count + size; index++) {
    const { vtt, labels } = handover(index);
    await api.transcripts.import.mutate({
      ...labels,
      files: [{ name: 'a.vtt', base64: Buffer.from(vtt).toString('base64') }],
    });
  }
  let isDone = false;
  const evaluating = measure(`backlog of ${size}`, 1, evaluate).finally(() => (isDone = true));
  const times = [];
  for (; !isDone; await setTimeout(200)) times.push(await duration(() => api.transcripts.list.query({})));
  await evaluating;
  record('transcripts.list meanwhile', times);
  record('the slowest of those', [Math.max(...times)]);
  await measure('attention.list afterwards', 5, () => api.attention.list.query());
}

await seedFolder(dataFolder, count);
// The first start builds the product, if that is needed.
let app = await serve();
const starts = [];
while (starts.length < 3) {
  await app.stop();
  starts.push((app = await serve()).startedIn);
}
record('start, until it prints its address', starts);
await setTimeout(3000);
const idle = app.megabytes();

const { api, address, detach } = await attach({ dataFolder });
try {
  if (values.backlog) await timeBacklog(Number(values.backlog));
  else {
    await timeSearches();
    await measure('empty window', 20, evaluate);
    await measure('attention.list', 10, () => api.attention.list.query());
    await measure('transcripts.list', 10, () => api.transcripts.list.query({}));
    await measure('transcripts.unevaluated', 10, () => api.transcripts.unevaluated.query());
    await measure('reports.list', 10, () => api.reports.list.query({}));
    await measure('reports.topics', 10, () => api.reports.topics.query({ period: 'month' }));
    await measure('reports.recurring', 10, () => api.reports.recurring.query({}));
  }
  console.table(rows);
  console.log(`${count} transcripts. Resident memory: ${idle} MB idle, ${app.megabytes()} MB after the calls.`);
} finally {
  await detach();
  await app.stop();
}
