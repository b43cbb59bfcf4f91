// Fills a data folder with years of handovers: `node test/bench/store-seed.ts FOLDER COUNT`.
import { randomUUID } from 'node:crypto';
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../main/analyst/analysis.ts';
import { type Artifact, artifactUri } from '../../main/artifacts/artifact.ts';
import { MINUTE, timestamp } from '../../main/base/clock.ts';
import { sha256 } from '../../main/base/hash.ts';
import { shippedFile } from '../../main/base/package.ts';
import { MIGRATIONS } from '../../main/db/migrate.ts';
import { Engine } from '../../main/engine.ts';
import type { Flow } from '../../main/flows/flows.ts';
import { fakeAnalyst, signatureOf } from '../support/fake-analyst.ts';
import { EVALUATION, vttOf } from '../support/workstation.ts';

export const SITES = 24;
export const OPEN_ROWS = 1000;
const SHIFTS = ['early', 'late', 'night'];
const BETWEEN_TRANSCRIPTS = 20 * MINUTE;
const TRANSCRIPTS_A_RUN = 3;

/** The analyst's training handovers, in English and German, as lines and labelled findings. */
const PASSAGES = globSync(shippedFile('main/analyst/training/handovers/{de-[01],en-plants,en-logistics}*.txt'))
  .sort()
  .flatMap((file) =>
    readFileSync(file, 'utf8')
      .split(/^=== .*\n/m)
      .slice(1),
  )
  .map((passage) => {
    const lines = [...passage.matchAll(/^(-|\d+)\S* (?:\w+: )?(.+)/gm)];
    const labelled = [...passage.matchAll(/^@(\d+) (\w+) (\w+).*\| (.+)/gm)];
    const findings = labelled.flatMap(([, number, kind, topic, title]) => {
      const cue = lines.findIndex((line) => line[1] === number) + 1;
      const quote = lines[cue - 1]?.[2];
      if (!quote) return [];
      const terms = quote.toLowerCase().match(/\p{L}{5,}/gu) ?? [];
      const judged = { class: kind, topic, title, resolves: false, signature: signatureOf(quote, terms) };
      return [{ ...judged, quote, maskedQuote: quote, cues: [cue] } as Finding];
    });
    return { lines: lines.map((line) => line[2]!), findings };
  });

/** A handover of about three minutes: two passages, and a work order number that no other has. */
export function handover(index: number) {
  const first = PASSAGES[index % PASSAGES.length]!;
  const second = PASSAGES[(index + 1 + Math.floor(index / PASSAGES.length)) % PASSAGES.length]!;
  const lines = [...first.lines, ...second.lines];
  const later = second.findings.map((finding) => ({ ...finding, cues: [finding.cues[0]! + first.lines.length] }));
  const findings = [...first.findings, ...later];
  const labels = {
    site: `site-${index % SITES}`,
    shift: SHIFTS[Math.floor(index / SITES) % 3]!,
    consent_basis: 'works-agreement',
  };
  return { vtt: vttOf(...lines, `Work order WO${index}.`), findings, labels };
}

/**
 * One transcript every 20 minutes up to now, each with its summary and findings, and an evaluation run with its question
 * and report for every three. All is decided but the last 1,000 rows. The daily backup is off.
 * A folder that was seeded alike is left as it is.
 */
export async function seedFolder(dataFolder: string, count: number) {
  const stamp = join(dataFolder, 'seeded');
  const recipe = sha256(JSON.stringify([count, MIGRATIONS]));
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === recipe) return;
  if (existsSync(dataFolder) && !existsSync(stamp)) throw new Error(`${dataFolder} exists and was not seeded.`);
  rmSync(dataFolder, { recursive: true, force: true });

  let now = Date.now() - (count + 1) * BETWEEN_TRANSCRIPTS;
  const engine = await Engine.open({ dataFolder, clock: () => new Date(now), analyst: fakeAnalyst() });
  writeFileSync(stamp, '');
  const { db, flows } = engine;
  for (const pragma of ['journal_mode = MEMORY', 'synchronous = OFF', 'cache_size = -500000']) db.sqlite.pragma(pragma);
  engine.settings.change({ backup_daily: false });
  // FTS5 writes a segment at every savepoint, so each batch is indexed in one go.
  const { index: search } = engine.artifacts;
  const add = search.add.bind(search);
  const unindexed: Parameters<typeof add>[] = [];
  search.add = (...entry) => unindexed.push(entry);
  const flow = flows.enable(EVALUATION, { scope: 'account', grantAccountScope: true }, 'seed');
  let firstOpen = count;
  for (let rows = 0; rows < OPEN_ROWS && firstOpen > 0;) rows += handover(--firstOpen).findings.filter(isOpen).length;

  for (let index = 0; index < count;) {
    db.transaction(() => {
      for (const end = Math.min(count, index + 3000); index < end;) {
        const transcripts = [];
        while (transcripts.length < TRANSCRIPTS_A_RUN && index < end) {
          now += BETWEEN_TRANSCRIPTS;
          transcripts.push(depositHandover(engine, index++));
        }
        recordRun(engine, flow, transcripts, index > firstOpen);
      }
      for (const entry of unindexed.splice(0)) add(...entry);
    });
  }
  flows.setNextWindow(flow.id, engine.artifacts.closeWindow(timestamp(new Date(now))));
  await engine.close();
  writeFileSync(stamp, recipe);
}

function isOpen(finding: Pick<Finding, 'class'>) {
  return finding.class !== 'info';
}

function depositHandover({ artifacts, findings, flows, clock }: Engine, index: number) {
  const { vtt, labels, ...analysis } = handover(index);
  const name = `${labels.site}-${labels.shift}`;
  const shared = {
    agentId: flows.get('audio-transcription-agent').id,
    sessionId: randomUUID(),
    labels: { ...labels, shift_date: timestamp(clock()).slice(0, 10) },
  };
  const transcript = artifacts.deposit({
    ...shared,
    name: `${name}.vtt`,
    mediaType: 'text/vtt',
    content: Buffer.from(vtt),
  });
  const summary = analysis.findings.map(({ title }) => `- ${title}`).join('\n');
  const document = { name: `${name}-summary.md`, mediaType: 'text/markdown', content: Buffer.from(summary) };
  artifacts.deposit({ ...shared, ...document, parentId: transcript.id });
  findings.record(transcript, { analysis: { ...analysis, language: 'en', summary }, truncated: false });
  return transcript;
}

/** The rows that an evaluation leaves, written directly: running a hundred thousand would take hours. */
function recordRun(engine: Engine, flow: Flow, transcripts: Artifact[], isWaiting: boolean) {
  const { db, findings, requests, artifacts, clock } = engine;
  const [id, now] = [randomUUID(), timestamp(clock())];
  const window = { from: transcripts[0]!.created_at, to: timestamp(now, 1) };
  db.insert('runs', {
    id,
    flow_id: flow.id,
    definition: flow.definition,
    grants: flow.grants,
    program_version: 1,
    trigger_event: { type: 'schedule', payload: { ...flow.definition.schedule_config!.payload, window } },
    started_by: 'schedule',
    state: isWaiting ? 'waiting' : 'succeeded',
    cancelling: false,
    owes_window: false,
    needs_attention: false,
    created_at: now,
    ended_at: isWaiting ? null : now,
  });
  for (const transcript of transcripts) findings.claim(transcript.id, flow.id, id);
  const raised = transcripts.flatMap((transcript) => findings.of(transcript.id)).filter(isOpen);
  const asker = { name: flow.definition.name, sessionId: id, runId: id };
  const rows = raised.map(({ id, title, quote }) => ({ id, title, description: quote }));
  const question = requests.ask(
    asker,
    { question: 'Accept or dismiss each suggestion.', allow_free_text: false },
    rows,
    null,
  );
  for (const finding of raised) {
    db.update('findings', finding.id, { request_id: question.id });
    if (isWaiting) engine.items.create(finding);
    else {
      const ended = { state: 'dismissed', created_at: now, ended_at: now, ended_by: 'seed' };
      db.insert('items', { id: finding.id, matter_id: finding.id, site: finding.site, ...ended });
      db.insert('mentions', { finding_id: finding.id, item_id: finding.id, role: 'first', awaits_review: false });
    }
  }
  const steps = { search: transcripts.map((transcript) => transcript.id), 'raise findings': [question.id] };
  for (const [name, result] of Object.entries(steps)) db.insert('steps', { run_id: id, name, result, created_at: now });
  if (isWaiting) return;

  const decide = `UPDATE request_items SET decision = 'dismissed', decided_by = 'seed', decided_at = ? WHERE request_id = ?`;
  db.run(decide, now, question.id);
  db.update('requests', question.id, {
    status: 'answered',
    in_attention: false,
    answered_by: 'seed',
    answered_at: now,
  });
  const report = artifacts.deposit({
    agentId: flow.id,
    sessionId: id,
    name: `transcript-evaluation ${window.from} - ${window.to}.md`,
    mediaType: 'text/markdown',
    content: Buffer.from(
      raised.map(({ title, artifact_id }) => `- [${title}](${artifactUri(artifact_id)})`).join('\n'),
    ),
    labels: { report: EVALUATION, window_from: window.from, window_to: window.to, site: 'all' },
  });
  const counts = { transcripts: transcripts.length, suggestions: rows.length, actions_approved: 0, actions_denied: 0 };
  db.update('runs', id, { result: { status: 'success', window, ...counts, report_artifact_id: report.id } });
}

if (process.argv[1] === import.meta.filename) await seedFolder(process.argv[2]!, Number(process.argv[3]));
