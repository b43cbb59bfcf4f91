import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../main/base/clock.ts';
import { LABELS, openSite, vttOf } from '../support/site.ts';

const FLOW = 'audio-transcription-agent';
const PAYLOAD = { ...LABELS, audio_ref: 'nord/late' };

/** The warehouse server takes the place of ours. */
async function siteWithAudio(flow = FLOW) {
  const site = await openSite();
  await site.api.servers.add({ name: 'audio-mcp', address: site.warehouse.address });
  await site.api.flows.enable({ slug: flow });
  return site;
}

test('with audio storage off it deposits a transcript and a summary, and succeeds', async () => {
  const site = await siteWithAudio();
  const { result } = await site.run(FLOW, { ...PAYLOAD, site: 'Nord ', consent_basis: ' As Given ' });
  const [summary, transcript] = (await site.api.artifacts.search({})).items;
  const labels = { site: 'nord', shift: 'late', consent_basis: ' As Given ' };
  expect(result).toEqual({
    status: 'success',
    ...labels,
    transcript_artifact_id: transcript!.id,
    summary_artifact_id: summary!.id,
    audio_stored: false,
  });
  expect(transcript).toMatchObject({ kind: 'transcript', name: 'nord-late.vtt', content_type: 'text/vtt', labels });
  expect(summary).toMatchObject({
    kind: 'document',
    name: 'nord-late-summary.md',
    parent_artifact_id: transcript!.id,
    labels,
  });
  expect(site.text(summary!.id)).toContain(`${transcript!.content_block.uri}#cue-1`);
  expect(readdirSync(site.engine.artifacts.audio.folder)).toEqual([]);
  expect(site.warehouse.calls()).toEqual([
    { tool: 'get_audio', site: 'nord', shift: 'late' },
    { tool: 'transcribe_audio', audio_ref: 'nord/late' },
  ]);
});

test('with audio storage on, the audio is a child of the transcript', async () => {
  const site = await siteWithAudio();
  await site.api.settings.change({ store_audio: true });
  const { result } = await site.run(FLOW, { ...PAYLOAD, shift: 2 });
  expect(result).toMatchObject({ audio_stored: true, shift: '2' });
  const [audio] = (await site.api.artifacts.search({ kinds: ['audio'] })).items;
  expect(audio).toMatchObject({
    name: 'nord-2.wav',
    content_type: 'audio/wav',
    parent_artifact_id: result!.transcript_artifact_id,
  });
  expect(site.engine.artifacts.read(audio!, 0, 4).toString()).toBe('RIFF');
});

test('with no consent basis nothing is fetched, and the question never expires', async () => {
  const site = await siteWithAudio();
  const run = await site.run(FLOW, { ...PAYLOAD, consent_basis: '  ' });
  site.pass(400 * DAY);
  await site.restart();
  await site.catchUp();
  const [question, ...others] = await site.attention('question');
  expect([run.state, question.status, others, site.warehouse.calls()]).toEqual(['waiting', 'pending', [], []]);
  await expect(site.api.attention.answer({ id: question.id, text: 'x'.repeat(129) })).rejects.toThrow(
    'longer than 128',
  );
  await expect(site.api.attention.answer({ id: question.id, text: ' ' })).rejects.toThrow('blank');
  const { result } = await site.settled(await site.api.attention.answer({ id: question.id, text: 'agreed' }));
  expect(result).toMatchObject({ status: 'success', consent_basis: 'agreed' });
});

test('turning the consent question down cancels the run', async () => {
  const site = await siteWithAudio();
  await site.run(FLOW, { ...PAYLOAD, consent_basis: undefined });
  const run = await site.settled(await site.api.attention.deny((await site.attention('question'))[0]));
  expect([run.state, site.warehouse.calls()]).toEqual(['cancelled', []]);
});

test('a label that is too long is refused before a run starts', async () => {
  const site = await siteWithAudio();
  await expect(site.run(FLOW, { ...PAYLOAD, shift: 'x'.repeat(129) })).rejects.toThrow(
    'artifact_labels_invalid: shift',
  );
  expect(await site.api.runs.list({})).toEqual([]);
});

const resource = (mimeType: string, part: object) => ({
  type: 'resource',
  resource: { uri: 'a://b', mimeType, ...part },
});

test.for([
  ['plain text', [{ type: 'text', text: 'All quiet.' }], 'nord-late.txt'],
  ['WebVTT as text', [{ type: 'text', text: vttOf('All quiet.') }], 'nord-late.vtt'],
  [
    'a text resource',
    [{ type: 'text', text: 'Done.' }, resource('text/plain', { text: 'All quiet.' })],
    'nord-late.txt',
  ],
  [
    'both resources',
    [resource('text/plain', { text: 'x' }), resource('text/vtt', { blob: btoa(vttOf('All quiet.')) })],
    'nord-late.vtt',
  ],
] as const)('a server may answer with %s', async ([, transcript, name]) => {
  const site = await siteWithAudio();
  site.warehouse.behave({ transcript: [...transcript] });
  const id = (await site.run(FLOW, PAYLOAD)).result!.transcript_artifact_id as string;
  expect(await site.api.transcripts.get({ id })).toMatchObject({ artifact: { name } });
  expect(await site.api.cues.all({ id })).toMatchObject([{ text: 'All quiet.' }]);
});

test('a server that will not start fails the run with its reason, stores nothing, and can be retried', async () => {
  const site = await siteWithAudio();
  site.warehouse.behave({ down: true });
  const failed = await site.run(FLOW, PAYLOAD);
  expect(failed.result).toMatchObject({
    status: 'error',
    reason: 'server_unreachable',
    hint: expect.stringContaining('database is offline'),
  });
  expect((await site.api.artifacts.search({})).items).toEqual([]);
  site.warehouse.behave({});
  expect((await site.settled(await site.api.runs.retry({ id: failed.run_id }))).state).toBe('succeeded');
});

test("the server's name is a setting, and a schedule can carry a standing consent basis", async () => {
  const site = await openSite();
  await site.api.servers.add({ name: 'radio', address: site.warehouse.address });
  const definition = await site.api.flows.definition({ slug: FLOW });
  const schedule_config = { expr: '15 11 * * *', timezone: 'Europe/Berlin', payload: PAYLOAD };
  await site.api.flows.edit({ slug: FLOW, definition: { ...definition, audio: { server: 'radio' }, schedule_config } });
  await site.api.flows.enable({ slug: FLOW });
  site.pass(HOUR);
  await site.catchUp();
  await site.catchUp();
  expect(await site.api.runs.list({})).toMatchObject([{ state: 'succeeded', result: LABELS }]);
});

test('shift-handover transcribes and evaluates at once, and the hourly flow does not raise it again', async () => {
  const site = await siteWithAudio('shift-handover');
  await site.enableEvaluation();
  const parked = await site.run('shift-handover', PAYLOAD);
  expect((await site.run()).result).toMatchObject({ transcripts: 1, suggestions: 0 });
  const [question, ...others] = await site.attention('question');
  expect([question.run_id, others]).toEqual([parked.run_id, []]);
  const { result } = await site.settled(await site.api.attention.deny(question));
  expect(result).toMatchObject({
    status: 'success',
    ...LABELS,
    transcripts: 1,
    suggestions: 2,
    report_artifact_id: expect.any(String),
  });
});

test('a handover that is cancelled after its transcript was stored names it, with what a person had answered', async () => {
  const site = await siteWithAudio('shift-handover');
  await site.api.rules.add({ tool: 'search_artifacts', effect: 'require_approval' });
  await site.run('shift-handover', { ...PAYLOAD, consent_basis: '' });
  const [{ id }] = await site.attention('question');
  const parked = await site.settled(await site.api.attention.answer({ id, text: 'agreed' }));
  const { result } = await site.settled(await site.api.runs.cancel({ id: parked.run_id }));
  const [transcript] = (await site.api.transcripts.list({})).items;
  expect(transcript).toMatchObject({ evaluation: 'uncovered' });
  expect(result).toMatchObject({
    reason: 'cancelled',
    consent_basis: 'agreed',
    transcript_artifact_id: transcript!.id,
  });
});

test('an interrupted run is not taken up by another run of its flow, and goes on when it is retried', async () => {
  const site = await siteWithAudio();
  const interrupted = await site.api.runs.start({ flow: FLOW, payload: PAYLOAD });
  await site.restart();
  await site.run(FLOW, PAYLOAD);
  expect((await site.settled(interrupted)).state).toBe('running');
  expect((await site.settled(await site.api.runs.retry({ id: interrupted.run_id }))).state).toBe('succeeded');
});
