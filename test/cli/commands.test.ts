import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { ENABLE_WITH_TICKETS, HANDOVER } from '../support/handover.ts';
import { ensureModels } from '../support/models.ts';
import { EVALUATION, scratchFolder } from '../support/site.ts';
import { warehouseIn } from '../support/warehouse.ts';

const RECORDING = join(import.meta.dirname, '../fixtures/handover.ogg');
const LABELS = ['--site', 'Nord', '--shift', 'late', '--consent-basis', 'works-agreement-2026-03'];

beforeAll(() => ensureModels('whisper-tiny', 'minilm').then(() => {}));

function workstation(env = {}) {
  const folder = scratchFolder();
  const data = join(folder, 'data');
  const file = (name: string, content: string | Buffer) => (
    writeFileSync(join(folder, name), content),
    join(folder, name)
  );
  const spool = () =>
    existsSync(join(data, 'spool')) ? readdirSync(join(data, 'spool')).filter((name) => !name.startsWith('.')) : [];
  return { folder, data, file, spool, ...commandLine(data, env) };
}

test('a recording becomes a transcript and a summary, and no copy of the audio is left', async () => {
  const { json, run, spool, data } = workstation();
  const { code, value } = await json('transcribe', RECORDING, ...LABELS);
  expect([code, value]).toMatchObject([
    0,
    { state: 'succeeded', result: { status: 'success', site: 'nord', audio_stored: false } },
  ]);
  expect((await run('artifacts', 'cat', value.result.transcript_artifact_id)).stdout).toMatch(/^WEBVTT[^]*-->/);
  expect((await json('artifacts', 'search', '--label', 'site=NORD ')).value.items).toHaveLength(2);
  expect([spool(), readdirSync(join(data, 'audio'))]).toEqual([[], []]);
});

test('with no consent basis the file is not read until a person has answered; kept audio comes back byte for byte', async () => {
  const { json, run, start, spool } = workstation();
  await run('settings', 'set', 'store_audio', 'true');
  const parked = await json('transcribe', RECORDING, '--site', 'nord', '--shift', '2');
  expect([parked.code, parked.value.state, spool()]).toEqual([0, 'waiting', []]);
  const [question] = (await json('attention', 'list')).value;
  expect((await json('attention', 'answer', question.id, '--text', 'agreed')).value.result).toMatchObject({
    audio_stored: true,
  });
  const [audio] = (await json('artifacts', 'search', '--kind', 'audio')).value.items;
  const printed = Buffer.concat(await start('artifacts', 'cat', audio.id).stdout.toArray());
  expect([audio.name, printed.equals(readFileSync(RECORDING))]).toEqual(['nord-2.ogg', true]);
});

test('a file that is not audio, is empty or is absent is named as the cause, and nothing is stored', async () => {
  const { json, file, spool, folder } = workstation();
  for (const [path, cause] of [
    [file('notes.mp3', 'These are notes.\n'.repeat(400)), /audio/i],
    [file('empty.wav', ''), /no sound/],
    [join(folder, 'absent.wav'), /does not exist/],
  ] as const) {
    const { code, value } = await json('transcribe', path, ...LABELS);
    expect([code, value.error.hint]).toEqual([1, expect.stringMatching(cause)]);
  }
  expect([(await json('artifacts', 'search')).value.items, spool()]).toEqual([[], []]);
});

test('a model that cannot be had fails the run, which is retried without the file', async () => {
  const { json, folder, data } = workstation();
  const nowhere = {
    SHIFTSCRIBE_MODELS: join(folder, 'models'),
    HF_HOME: folder,
    HF_HUB_CACHE: folder,
    HF_ENDPOINT: await closedAddress(),
  };
  copyFileSync(RECORDING, join(folder, 'memo.ogg'));
  const refused = await commandLine(data, nowhere).json('transcribe', join(folder, 'memo.ogg'), ...LABELS);
  expect([refused.code, refused.value.error.hint]).toEqual([1, expect.stringContaining('models import')]);
  writeFileSync(join(folder, 'memo.ogg'), '');
  const [failed] = (await json('runs', 'list')).value;
  expect(failed.error.code).toBe('model_missing');
  expect((await json('runs', 'retry', failed.run_id)).value.state).toBe('succeeded');
});

/** The address of a server of our own that has just been closed. */
async function closedAddress() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as { port: number };
  server.close();
  return `http://127.0.0.1:${port}`;
}

test('import, evaluate, decide and report, with the app running', async () => {
  const { json, run, start, file, folder } = workstation();
  const app = start('--json', 'serve');
  onTestFinished(() => void app.kill());
  expect(JSON.parse(String((await once(app.stdout, 'data'))[0])).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?code=/);

  const warehouse = warehouseIn(join(folder, 'warehouse'));
  const server = await json('servers', 'add', 'tickets', '--', warehouse.address.command, ...warehouse.address.args);
  expect(server.value.tools).toContainEqual(expect.objectContaining({ name: 'create_task' }));
  await run(...ENABLE_WITH_TICKETS);
  const [transcript] = (await json('import', file('late.vtt', `\uFEFF${HANDOVER.replaceAll('\n', '\r\n')}`), ...LABELS))
    .value;
  await json('run', EVALUATION);

  const entries = (await json('attention', 'list')).value;
  const [approval, question] = ['approval', 'question'].map((type) =>
    entries.find((entry: any) => entry.type === type),
  );
  expect((await json('attention', 'approve', approval.id)).value.state).toBe('waiting');
  expect(await json('attention', 'approve', approval.id)).toMatchObject({
    code: 1,
    value: { error: { code: 'already_decided' } },
  });
  const { result } = (await json('attention', 'answer', question.id, '--accept', question.items[0].id)).value;
  expect(result).toMatchObject({ status: 'success', transcripts: 1, suggestions: 1, actions_approved: 1 });
  expect((await run('artifacts', 'cat', result.report_artifact_id)).stdout).toContain(transcript.content_block.uri);
  expect(warehouse.calls()).toMatchObject([{ site: 'nord', title: expect.stringContaining('guard') }]);

  app.kill();
  expect(await once(app, 'exit')).toEqual([0, null]);
});

test('one bad file among several stores none of them', async () => {
  const { json, file } = workstation();
  const refused = await json(
    'import',
    file('good.vtt', HANDOVER),
    file('bad.txt', Buffer.from([0, 159, 146, 150])),
    ...LABELS,
  );
  expect(refused).toMatchObject({ code: 1, value: { error: { hint: expect.stringContaining('bad.txt') } } });
  expect((await json('artifacts', 'search')).value).toEqual({ items: [], next_cursor: null });
});

test('analyze stores nothing', async () => {
  const { json, file, data } = workstation();
  const [entry] = (await json('analyze', file('late.vtt', HANDOVER))).value;
  expect(Object.keys(entry)).toEqual(['file', 'language', 'summary', 'findings']);
  expect(entry.findings[0]).toEqual({
    class: 'action',
    topic: 'safety',
    title: expect.any(String),
    quote: expect.any(String),
    cues: [1],
  });
  expect(existsSync(data)).toBe(false);
});

test('wrong usage exits with 2, and still prints one JSON value', async () => {
  const { json } = workstation();
  for (const words of [['frobnicate'], ['run', EVALUATION, '--payload', '{'], ['servers', 'add', 'tickets']]) {
    expect(await json(...words)).toMatchObject({ code: 2, value: { error: { code: 'usage' } } });
  }
});

test('a flow is shown as YAML, and edited from it', async () => {
  const { json, run, file } = workstation();
  const yaml = (await run('flows', 'show', EVALUATION)).stdout.replace('0 * * * *', '0 6 * * *');
  expect((await json('flows', 'edit', EVALUATION, file('flow.yaml', yaml))).value.schedule_config.expr).toBe(
    '0 6 * * *',
  );
});
