// Times open items and the sheet: `node test/bench/items.ts FOLDER`, on a folder that `store-seed.ts` has filled.
// It opens 1,000 of its items at one site, in a transaction that it never commits.
import { matterView } from '../../main/api/item-views.ts';
import { apiRouter } from '../../main/api/router.ts';
import { Engine } from '../../main/engine.ts';
import type { StoredFinding } from '../../main/findings/findings.ts';
import { placeFindings } from '../../main/items/place-findings.ts';
import { fakeAnalyst } from '../support/fake-analyst.ts';

const site = 'site-0';
const engine = await Engine.open({ dataFolder: process.argv[2]!, analyst: fakeAnalyst() });
const api = apiRouter.createCaller({ engine, via: 'command', actor: 'bench', signInUrl: () => '' });
const { db, items } = engine;

db.sqlite.exec('BEGIN');
const findings = db.all<StoredFinding>(`SELECT * FROM findings WHERE class != 'info' ORDER BY rowid DESC LIMIT 2000`);
const fresh = findings.splice(0, 1000).map((finding) => ({ ...finding, site }));
for (const { id } of fresh) items.detach(id);
for (const finding of findings) {
  const { item_id } = items.mentionOf(finding)!;
  items.update(item_id, { site });
  items.open(item_id, false);
}

async function time(name: string, work: (round: number) => unknown) {
  const times = [];
  for (let round = 0; round < 7; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
  }
  console.log(`${name}: median ${times.toSorted((a, b) => a - b)[3]!.toFixed(0)} ms, first ${times[0]!.toFixed(0)} ms`);
}

await time('list 1,000 open items', () => api.items.list());
await time('list those that have ended', () => api.items.list({ ended: true }));
await time('list the sites', () => api.sheet.sites());
await time('draw up the sheet', () => api.sheet.current({ site }));
await time('acknowledge it', () => api.sheet.acknowledge({ site, name: 'bench' }));
await time('show it frozen', () => api.sheet.current({ site }));
await time("1,000 findings' histories", () => findings.map((finding) => matterView(engine, finding)));
await time('find a possible match', (round) => api.findings.lookalike(findings[round]!));
await time('match a handover of 10 findings', (round) =>
  placeFindings(items, [fresh.slice(round * 10, round * 10 + 10)]),
);
await time('match a backlog of 100', (round) =>
  placeFindings(items, [fresh.slice(100 + round * 100, 200 + round * 100)]),
);
db.sqlite.exec('ROLLBACK');
await engine.close();
