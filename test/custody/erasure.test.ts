import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { callerOf } from '../../main/tools/caller.ts';
import { spooledRefs } from '../../main/tools/our-audio-server.ts';
import { LABELS, openSite, scratchFolder } from '../support/site.ts';
import { decideAll, OTHER, PRIVATE, record, siteWithTickets, tickets, traces } from './support.ts';

test('its words are in no file of the data folder or the backups, and other recordings stay whole', async () => {
  const site = await siteWithTickets();
  const { dataFolder } = site.engine;
  const drive = scratchFolder();
  const { id } = await record(site, PRIVATE);
  const other = await site.deposit(OTHER);
  await site.deposit(PRIVATE, { site: 'sued' });
  const run = await site.run();
  await site.api.backups.take();
  await decideAll(site);
  await site.api.settings.change({ backup_folder: drive });
  await site.api.backups.take();
  expect(traces(drive)).toHaveLength(1);

  const receipt = await site.api.custody.erase({ id });

  expect(traces(dataFolder, drive)).toEqual([]);
  expect(receipt).toMatchObject({ finished: true, identical_copies: 1, findings: 6, reports_changed: 1 });
  expect(readdirSync(site.engine.artifacts.audio.folder)).toEqual([]);
  for (const { path } of (await site.api.backups.list()).items) expect(readdirSync(join(path, 'audio'))).toEqual([]);
  const reportId = (await site.settled(run)).result!.report_artifact_id;
  expect(site.text(reportId)).toMatch(/## Erased recording\n\n## \[handover[^]*Pump nine leaks oil/);
  const found = await site.api.artifacts.search({ q: 'pallets' });
  expect(found.items.map((item) => item.id)).toEqual([reportId, other.id]);
});

test("a word that is the key of one of the index's pages goes too, in a second erasure as in the first", async () => {
  const site = await openSite();
  const { db, dataFolder } = site.engine;
  for (let first = 0; first < 20; first++) {
    await site.deposit(Array.from({ length: 200 }, (_, line) => `xv${10_000 + first + line * 20}`));
  }
  db.run(`INSERT INTO artifact_index (artifact_index) VALUES ('optimize')`);
  for (let round = 0; round < 2; round++) {
    const [word] = /xv\d{5}/.exec(db.values<Buffer>('SELECT term FROM artifact_index_idx').join())!;
    await site.api.custody.erase((await site.api.artifacts.search({ q: word })).items[0]!);
    expect(readFileSync(join(dataFolder, 'shiftscribe.db')).includes(word)).toBe(false);
  }
});

test('a parked run keeps the rows of other recordings, and ends when they are decided', async () => {
  const site = await siteWithTickets();
  const { id } = await site.deposit(PRIVATE);
  await site.deposit(OTHER);
  const run = await site.run();
  await site.api.custody.erase({ id });

  expect(await site.settled(run)).toMatchObject({ state: 'waiting' });
  expect(await site.attention('question')).toMatchObject([{ items: [{ title: 'Order more pallets' }] }]);
  await decideAll(site);
  expect(await site.settled(run)).toMatchObject({ state: 'succeeded', result: { actions_approved: 1 } });
  expect(tickets(site)).toMatchObject([{ title: 'Pump nine leaks oil' }]);
  expect(traces(site.engine.dataFolder)).toEqual([]);
});

test('a question whose other rows were all decided is settled', async () => {
  const site = await openSite();
  await site.enableEvaluation();
  const { id } = await site.deposit(PRIVATE);
  await site.deposit(OTHER.slice(1));
  const run = await site.run();
  const [question] = await site.attention('question');
  const row = question.items.find(({ title }: any) => title.includes('pallets'));
  await site.api.attention.answer({ id: question.id, accept: [row.id] });
  await site.api.custody.erase({ id });
  expect(await site.settled(run)).toMatchObject({
    state: 'succeeded',
    requests: [{ status: 'answered', answered_by: 'reviewer' }],
  });
});

test('a handover run that waited only for it goes on and ends', async () => {
  const site = await openSite();
  const { run, id } = await record(site, PRIVATE, 'shift-handover');
  expect(run.state).toBe('waiting');
  await site.api.custody.erase({ id });
  expect(await site.settled(run)).toMatchObject({ state: 'succeeded' });
  expect(await site.api.attention.list()).toEqual([]);
  expect(traces(site.engine.dataFolder)).toEqual([]);
});

test('a run that was still to store the audio is cancelled, and its staged audio and approvals go', async () => {
  const site = await openSite();
  const rule = { tool: 'deposit_artifact', effect: 'require_approval', condition: 'args.kind == "audio"', priority: 1 };
  await site.api.rules.add(rule as any);
  const { run, id } = await record(site, PRIVATE);
  expect(run.state).toBe('waiting');
  await site.api.custody.erase({ id });
  expect(await site.settled(run)).toMatchObject({ state: 'cancelled', requests: [] });
  expect(readdirSync(site.engine.artifacts.audio.folder)).toEqual([]);
});

test('an action that waits for its server is withdrawn', async () => {
  const site = await siteWithTickets();
  const { id } = await site.deposit(PRIVATE);
  await site.run();
  site.warehouse.behave({ down: true });
  await decideAll(site);
  expect(await site.api.custody.erase({ id })).toMatchObject({ actions_withdrawn: 1 });
  site.warehouse.behave({});
  await site.catchUp();
  expect(tickets(site)).toEqual([]);
  expect(await site.api.attention.list()).toEqual([]);
});

test("every run of the same file loses its spool copy and the file's name, and the user's own files are named once", async () => {
  // With no models, each run fails once our audio server has the file.
  const site = await openSite({ modelsFolder: scratchFolder() });
  const { artifacts, dataFolder } = site.engine;
  const paths = ['Zqfile.ogg', 'Zqfile copy.ogg', 'Zqfile again.ogg'].map((name) => join(scratchFolder(), name));
  const runs = [];
  for (const path of paths) {
    cpSync(join(import.meta.dirname, '../fixtures/handover.ogg'), path);
    runs.push(await site.settled(await site.api.transcripts.transcribeFile({ ...LABELS, path })));
  }
  expect(spooledRefs(dataFolder)).toHaveLength(3);
  // As if two of them had got further, and had not heard quite the same.
  const [transcript] = ['Zqhazard', 'Zqgossip'].map((words, index) => {
    const stored = { name: 'nord-late.txt', kind: 'transcript', mediaType: 'text/plain', content: Buffer.from(words) };
    return artifacts.deposit({ ...stored, agentId: 'flow', sessionId: runs[index]!.run_id });
  });

  const receipt = await site.api.custody.erase(transcript!);
  expect(receipt).toMatchObject({ finished: true, identical_copies: 1 });
  expect(new Set(receipt.beyond_reach.map(({ detail }) => detail))).toEqual(new Set(paths));
  expect([spooledRefs(dataFolder), traces(dataFolder)]).toEqual([[], []]);
  expect(await site.settled(runs[2]!)).toMatchObject({ state: 'cancelled' });
});

describe('a run that ended before its file was handed over', () => {
  const SOUND = readFileSync(join(import.meta.dirname, '../fixtures/handover.ogg'));

  async function openDesk() {
    const site = await openSite({ modelsFolder: scratchFolder() });
    const folder = scratchFolder();
    async function start(name: string, bytes: Buffer, labels = {}) {
      const path = join(folder, name);
      writeFileSync(path, bytes);
      return site.settled(await site.api.transcripts.transcribeFile({ ...LABELS, ...labels, path }));
    }
    /** With no models the run fails once the server has the file, so its transcript is stored for it. */
    async function transcribe(name: string) {
      const { run_id: sessionId } = await start(name, SOUND);
      const stored = { name: 'late.txt', kind: 'transcript', mediaType: 'text/plain', content: Buffer.from('Words') };
      return site.engine.artifacts.deposit({ ...stored, agentId: 'flow', sessionId });
    }
    return { site, folder, start, transcribe };
  }

  test("loses the file's name, in its hint and in backups too, if the file was then transcribed", async () => {
    const { site, folder, start, transcribe } = await openDesk();
    expect(await start('Zqfile.ogg', SOUND.subarray(0, 5000))).toMatchObject({ result: { reason: 'audio_cut_off' } });
    const asking = await start('Zqfile.ogg', SOUND, { consent_basis: '' });
    rmSync(join(folder, 'Zqfile.ogg'));
    await site.api.attention.answer({ id: (await site.attention('question'))[0].id, text: 'agreed' });
    expect(await site.settled(asking)).toMatchObject({ result: { hint: expect.stringContaining('Zqfile') } });
    const transcript = await transcribe('Zqfile.ogg');
    await site.api.backups.take();

    expect(await site.api.custody.erase(transcript)).toMatchObject({ finished: true });
    expect(traces(site.engine.dataFolder)).toEqual([]);
  });

  test('is known by its content under another name, and a later recording under the same name is left', async () => {
    const { site, start, transcribe } = await openDesk();
    const transcript = await transcribe('REC001.ogg');
    await site.api.rules.add({ tool: 'audio-mcp/add_audio', effect: 'deny', priority: 1 } as any);
    expect(await start('Zqfile.ogg', SOUND)).toMatchObject({ result: { reason: 'tool_denied' } });
    const later = await start('REC001.ogg', Buffer.from('The next day'));

    await site.api.custody.erase(transcript);
    expect(traces(site.engine.dataFolder)).toEqual([]);
    expect(site.engine.runs.get(later.run_id)).toMatchObject({
      state: 'failed',
      trigger_event: { file: expect.stringContaining('REC001') },
    });
  });
});

test('the receipt lists the copies that are beyond our reach', async () => {
  const site = await siteWithTickets();
  const drive = join(scratchFolder(), 'drive');
  const language_model = { url: 'https://models.example/v1', model: 'any' };
  await site.api.settings.change({ language_model, backup_folder: drive });
  const { id } = await site.deposit(PRIVATE);
  const run = await site.run();
  await decideAll(site);
  const agent = { ...callerOf(site.engine.runs.get(run.run_id)), runId: undefined, name: 'planner' };
  site.engine.gateway.call(agent, 'get_artifact', { artifact_id: id });
  const { folder } = await site.api.custody.export({ folder: scratchFolder() });
  await site.api.backups.take();
  renameSync(drive, `${drive}-unplugged`);

  expect((await site.api.custody.erase({ id })).beyond_reach).toMatchObject([
    { kind: 'original_file', detail: 'handover.vtt' },
    { kind: 'action', where: 'tickets/create_task', detail: 'TASK-17' },
    { kind: 'agent', where: 'planner' },
    { kind: 'language_model', where: 'https://models.example' },
    { kind: 'export', where: folder },
    { kind: 'backup', where: drive },
  ]);
  expect(JSON.stringify(await site.api.custody.receipts())).not.toMatch(/TASK-17|handover\.vtt/);

  renameSync(`${drive}-unplugged`, drive);
  site.pass(HOUR);
  await site.catchUp();
  expect(traces(drive)).toEqual([]);
});

test("an agent's question and note that link to it go too", async () => {
  const site = await siteWithTickets();
  const { id, content_block } = await site.deposit(PRIVATE);
  const agent = { name: 'planner', sessionId: 'planner', agentId: 'planner', tools: ['ask_user'], grants: [] };
  site.engine.gateway.call(agent, 'ask_user', { question: 'Is Zqhazard safe?', context: content_block.uri });
  site.engine.gateway.call(agent, 'ask_user', { question: 'Is it raining?' });
  site.engine.notes.send(agent, 'another', `Zqgossip, see ${content_block.uri}`);
  await site.api.custody.erase({ id });
  expect(await site.attention('question')).toMatchObject([{ question: 'Is it raining?' }]);
  expect(traces(site.engine.dataFolder)).toEqual([]);
});

test("an agent's document that calls itself a report is named in the receipt", async () => {
  const site = await openSite();
  const { id, content_block } = await site.deposit(PRIVATE);
  const agent = { name: 'planner', sessionId: 'planner', agentId: 'planner', tools: ['deposit_artifact'], grants: [] };
  const document = site.engine.gateway.call(agent, 'deposit_artifact', {
    content: { type: 'text', text: `Zqgossip, see ${content_block.uri}` },
    name: 'mine.md',
    labels: { report: 'transcript-evaluation' },
  });
  const { beyond_reach } = await site.api.custody.erase({ id });
  expect(beyond_reach).toContainEqual(expect.objectContaining({ kind: 'document', where: document.id }));
});

test('a crash in the middle is finished at the next start', async () => {
  const site = await siteWithTickets();
  const { id } = await record(site, PRIVATE);
  const run = await site.run();
  await site.api.backups.take();
  site.engine.custody.erasures.begin(id, 'administrator');
  const dataFolder = scratchFolder();
  cpSync(site.engine.dataFolder, dataFolder, { recursive: true, filter: (file) => !file.endsWith('folders.json') });
  expect(traces(dataFolder)).not.toEqual([]);

  const next = await openSite({ dataFolder });
  await next.engine.idle();
  expect(traces(dataFolder)).toEqual([]);
  expect(await next.api.custody.receipts()).toMatchObject([{ id, finished: true }]);
  await next.catchUp();
  expect(await next.settled(run)).toMatchObject({ state: 'succeeded' });
});

test('a hold on any part of a recording, or on a copy, forbids it', async () => {
  const site = await openSite();
  const { id } = await record(site, PRIVATE);
  const copy = await site.deposit(PRIVATE);
  const [summary] = site.engine.artifacts.children(id);
  await site.api.custody.hold({ id: summary!.id, held: true });
  expect((await site.api.custody.status()).held).toMatchObject([{ id, legal_hold: true }]);
  await expect(site.api.custody.erase({ id })).rejects.toThrow('legal_hold');
  await expect(site.api.custody.erase({ id: copy.id })).rejects.toThrow('legal_hold');
  await site.api.custody.hold({ id, held: false });
  expect(await site.api.custody.previewErasure({ id })).toMatchObject({ held: false, site: LABELS.site });
  expect((await site.api.custody.erase({ id })).artifacts).toHaveLength(4);
  await expect(site.api.custody.erase({ id })).rejects.toThrow('artifact_not_found');
});
