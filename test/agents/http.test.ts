import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { type App, startApp } from '../support/hosted.ts';
import { EVALUATION, LABELS, vttOf } from '../support/site.ts';
import { connectAgent, overHttp } from './support.ts';

const APPROVAL = { operation: 'Close dock 4', context: 'The leveller sticks', reasoning: 'Safety' };
const NOTE = { content: { type: 'text', text: 'Row F is blocked' }, name: 'note.txt' };

async function agentOf(app: App, name = 'radio', permissions = {}) {
  const added = await app.api.agents.add.mutate({ name, ...permissions });
  const connected = await connectAgent(overHttp(app.url, added.token));
  onTestFinished(() => connected.client.close());
  return { ...added, ...connected };
}

async function onlyEntry(app: App): Promise<any> {
  await expect.poll(() => app.api.attention.list.query(), { timeout: 20_000 }).toHaveLength(1);
  return (await app.api.attention.list.query())[0];
}

const evaluateAll = (app: App) =>
  app.api.flows.enable.mutate({ slug: EVALUATION, scope: 'account', grantAccountScope: true });

describe('identity', () => {
  test('an agent is offered the tools on its list, and refused the others', async () => {
    const app = await startApp();
    const all = await (await agentOf(app, 'all')).client.listTools();
    expect(Object.fromEntries(all.tools.map(({ name, inputSchema }) => [name, inputSchema.required ?? []]))).toEqual({
      search_artifacts: [],
      get_artifact: ['artifact_id'],
      deposit_artifact: ['content', 'name'],
      ask_user: ['question'],
      request_approval: ['operation', 'context', 'reasoning'],
      send_note: ['text'],
      run_flow: ['flow'],
    });

    const writer = await agentOf(app, 'writer', { tools: ['deposit_artifact'] });
    expect((await writer.client.listTools()).tools).toHaveLength(1);
    const { id, content_block } = await writer.data('deposit_artifact', NOTE);
    expect((await writer.data('get_artifact', { artifact_id: id })).error.code).toBe('tool_not_allowed');
    await expect(writer.read(content_block.uri)).rejects.toThrow('tool_not_allowed');
    expect((await writer.data('approve', { id })).error.code).toBe('invalid_request');
    expect(app.engine.audit.list({ tool_calls: true })[0]).toMatchObject({ actor: 'writer', event: 'tool.refused' });
  });

  test('a token is in no file and no listing', async () => {
    const app = await startApp();
    const { token, data } = await agentOf(app);
    await data('deposit_artifact', NOTE);
    expect(JSON.stringify(await app.api.agents.list.query())).not.toContain(token);
    const files = readdirSync(app.dataFolder).filter((name) => name.startsWith('shiftscribe'));
    expect(files.filter((name) => readFileSync(join(app.dataFolder, name)).includes(token))).toEqual([]);
  });

  test('revoking ends a wait and empties Attention; renewing brings the same agent back with a new token', async () => {
    const app = await startApp();
    const agent = await agentOf(app);
    await agent.data('deposit_artifact', NOTE);
    const waiting = agent.data('request_approval', APPROVAL);
    await onlyEntry(app);
    await app.api.agents.revoke.mutate({ name: 'radio' });
    expect((await waiting).error.code).toBe('unauthorized');
    expect(await app.api.attention.list.query()).toEqual([]);

    await expect(app.api.agents.add.mutate({ name: 'Radio' })).rejects.toThrow('already called');
    const { token } = await app.api.agents.renew.mutate({ name: 'radio' });
    await expect(agent.call('search_artifacts')).rejects.toMatchObject({ code: 401 });
    expect((await (await connectAgent(overHttp(app.url, token))).data('search_artifacts')).returned).toBe(1);
  });

  test('a client goes on at the same address after the app has restarted', async () => {
    const app = await startApp();
    const agent = await agentOf(app);
    await agent.data('deposit_artifact', NOTE);
    await app.detach();
    const again = await startApp({ dataFolder: app.dataFolder });
    expect((await again.api.agents.connection.query()).url).toBe(`${app.url}/mcp`);
    expect((await agent.data('search_artifacts')).returned).toBe(1);
  });
});

describe('artifacts', () => {
  test('a deposit returns a link that can be read, and an error has its code as text and as structure', async () => {
    const agent = await agentOf(await startApp());
    const { content, structuredContent } = await agent.call('deposit_artifact', NOTE);
    expect(content).toEqual([structuredContent.content_block]);
    expect(structuredContent).toMatchObject({ agent_id: agent.id, runtime_session_id: agent.session_id });
    expect(await agent.read(`${content[0].uri}#cue-1`)).toMatchObject({ text: NOTE.content.text });

    const refused = await agent.call('search_artifacts', { scope: 'account' });
    const { hint } = refused.structuredContent.error;
    expect(refused).toEqual({
      isError: true,
      content: [{ type: 'text', text: `account_scope_not_granted: ${hint}` }],
      structuredContent: { error: { code: 'account_scope_not_granted', hint } },
    });
  });

  test("another agent's artifact, request and run do not exist, until a grant opens the artifact", async () => {
    const app = await startApp();
    await evaluateAll(app);
    const [owner, other] = [await agentOf(app, 'owner'), await agentOf(app, 'other')];
    const { id, content_block } = await owner.data('deposit_artifact', NOTE);
    const request = await owner.data('request_approval', { ...APPROVAL, wait_seconds: 0 });
    const run = await owner.data('run_flow', { flow: EVALUATION });

    expect((await other.data('get_artifact', { artifact_id: id })).error.code).toBe('artifact_not_found');
    for (const uri of [content_block.uri, request.uri, run.uri]) {
      await expect(other.read(uri)).rejects.toMatchObject({ code: -32_002 });
    }
    expect((await other.client.listResources()).resources).toHaveLength(1);
    expect((await owner.client.listResources()).resources).toHaveLength(3);
    await app.api.agents.edit.mutate({ name: 'other', grantAccountScope: true });
    expect((await other.data('get_artifact', { artifact_id: id })).text).toBe(NOTE.content.text);
  });

  test('a document of 10 MiB goes in and comes out, and one byte more is too large', async () => {
    const agent = await agentOf(await startApp());
    const text = 'ü"\n'.repeat((10 * 1024 * 1024) / 4);
    const { content_block } = await agent.data('deposit_artifact', { ...NOTE, content: { type: 'text', text } });
    expect((await agent.read(content_block.uri)).text === text).toBe(true);
    const larger = await agent.data('deposit_artifact', { ...NOTE, content: { type: 'text', text: `${text}.` } });
    expect(larger.error.code).toBe('artifact_too_large');
  });
});

describe('flows and notes', () => {
  test('the evaluation reads what an agent deposits, and its note rides on the next result, once', async () => {
    const app = await startApp();
    await evaluateAll(app);
    const definition: any = await app.api.flows.definition.query({ slug: EVALUATION });
    definition.evaluation.notify_source = true;
    await app.api.flows.edit.mutate({ slug: EVALUATION, definition });
    await app.api.rules.add.mutate({ tool: 'send_note', effect: 'allow', account_scope: true });
    const agent = await agentOf(app);
    const content = { type: 'text', text: vttOf('suggestion process: Move the count') };
    const transcript = await agent.data('deposit_artifact', { content, name: 'late.vtt', labels: LABELS });

    const run = await agent.data('run_flow', { flow: EVALUATION, wait: true });
    expect(run).toMatchObject({ state: 'waiting', result: null });
    const notes = JSON.parse((await agent.call('search_artifacts')).content[1].resource.text);
    expect(notes).toMatchObject({ notes: [{ text: expect.stringContaining(transcript.id) }] });
    expect((await agent.call('search_artifacts')).content).toHaveLength(1);
    expect(await agent.json('shiftscribe://notes')).toEqual(notes);

    await app.api.attention.deny.mutate({ id: (await onlyEntry(app)).id });
    await app.engine.idle();
    expect(await agent.json(run.uri)).toMatchObject({ state: 'succeeded', result: { transcripts: 1 } });
  });
});

describe('asking a person', () => {
  test('a call waits, with progress, for the answer', async () => {
    const app = await startApp();
    const agent = await agentOf(app);
    const progress: unknown[] = [];
    const question = { question: 'Which?', items: [{ id: 'a' }, { id: 'b' }] };
    const waiting = agent.data('ask_user', question, { onprogress: (update) => progress.push(update) });
    const { id, asked_by } = await onlyEntry(app);
    await app.api.attention.answer.mutate({ id, accept: ['a'], dismiss: ['b'], text: 'Only a' });
    expect(await waiting).toMatchObject({
      request_id: id,
      status: 'answered',
      answer: 'Only a',
      items: [
        { id: 'a', decision: 'accepted' },
        { id: 'b', decision: 'dismissed' },
      ],
    });
    expect([asked_by, progress[0]]).toMatchObject(['radio', { message: expect.stringContaining(id) }]);
  });

  test('the same call finds the same request until the outcome has been told, and then asks anew', async () => {
    const app = await startApp();
    const agent = await agentOf(app);
    const ask = () => agent.data('request_approval', { ...APPROVAL, wait_seconds: 0 });
    const { request_id: id, uri } = await ask();
    expect(await ask()).toMatchObject({ request_id: id, status: 'pending' });
    await app.api.attention.approve.mutate({ id });
    expect(await ask()).toMatchObject({ request_id: id, status: 'approved' });
    expect(await ask()).toMatchObject({ status: 'pending' });
    expect(await agent.json(uri)).toMatchObject({ status: 'approved' });
  });

  test('a call that its client gave up on does not swallow the outcome', async () => {
    const app = await startApp();
    const agent = await agentOf(app);
    await expect(agent.call('request_approval', APPROVAL, { timeout: 300 })).rejects.toThrow('timed out');
    await agent.client.ping();
    await app.api.attention.deny.mutate({ id: (await onlyEntry(app)).id });
    // Long enough for a waiter that was left behind to look again.
    await agent.call('ask_user', { question: 'Anything else?', wait_seconds: 1 });
    expect((await agent.data('request_approval', { ...APPROVAL, wait_seconds: 0 })).status).toBe('declined');
  });

  test('a request expires, and a yes that nobody came for lapses after a day', async () => {
    let now = Date.now();
    const app = await startApp({ clock: () => new Date(now) });
    const agent = await agentOf(app);
    const question = await agent.data('ask_user', { question: 'Now?', timeout_seconds: 60, wait_seconds: 0 });
    const ask = () => agent.data('request_approval', { ...APPROVAL, wait_seconds: 0 });
    await app.api.attention.approve.mutate({ id: (await ask()).request_id });
    now += 2 * DAY;
    expect((await agent.json(question.uri)).status).toBe('expired');
    expect((await ask()).status).toBe('pending');
  });
});

describe('a rule that requires approval', () => {
  test('becomes one approval without the content, which lets that one call through once', async () => {
    const app = await startApp();
    await app.api.rules.add.mutate({ tool: 'deposit_artifact', effect: 'require_approval' });
    const agent = await agentOf(app);
    const attempt = async (args = NOTE) => (await agent.data('deposit_artifact', { ...args, wait_seconds: 0 })).error;
    expect((await attempt()).code).toBe('approval_required');
    const waiting = agent.data('deposit_artifact', NOTE);
    const approval = await onlyEntry(app);
    expect(approval.context).toContain('note.txt');
    expect(approval.context).not.toContain('Row F');
    await app.api.attention.approve.mutate({ id: approval.id });
    expect(await waiting).toMatchObject({ name: 'note.txt' });

    expect((await attempt()).code).toBe('approval_required');
    await app.api.attention.approve.mutate({ id: (await onlyEntry(app)).id });
    expect((await attempt({ ...NOTE, content: { type: 'text', text: 'Other' } })).code).toBe('approval_required');
  });

  test('a denial is told once, and does not bar the call for ever', async () => {
    const app = await startApp();
    await app.api.rules.add.mutate({ tool: 'search_artifacts', effect: 'require_approval' });
    const agent = await agentOf(app);
    const waiting = agent.data('search_artifacts');
    await app.api.attention.deny.mutate({ id: (await onlyEntry(app)).id });
    expect((await waiting).error.code).toBe('approval_not_granted');
    expect((await agent.data('search_artifacts', { wait_seconds: 0 })).error.code).toBe('approval_required');
  });
});
