import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { readAddress } from '../../main/api/address.ts';
import { attach, lockDataFolder } from '../../main/api/attach.ts';
import { SELF } from '../../main/base/package.ts';
import { commandLine } from '../support/command.ts';
import { startApp } from '../support/hosted.ts';
import { scratchFolder } from '../support/scratch.ts';
import { connectAgent } from './support.ts';

const APPROVAL = { operation: 'Close dock 4', context: 'The leveller sticks', reasoning: 'Safety', wait_seconds: 100 };
const SLOW = { timeout: 110_000 };

/** An agent on `shiftscribe mcp`, started as the app says to, with no app running. */
async function agentOnStdio() {
  const dataFolder = scratchFolder();
  const { api, detach } = await attach({ dataFolder });
  const { token } = await api.agents.add.mutate({ name: 'radio' });
  const { stdio } = await api.agents.connection.query();
  await detach();
  const transport = new StdioClientTransport({ ...stdio, env: { ...stdio.env, SHIFTSCRIBE_TOKEN: token } });
  const agent = await connectAgent(transport);
  onTestFinished(() => agent.client.close());

  /** Resolves once the approval is in Attention. */
  const ask = async () => {
    const asked = Promise.withResolvers<unknown>();
    const outcome = agent.data('request_approval', APPROVAL, { ...SLOW, onprogress: asked.resolve });
    await asked.promise;
    return { outcome };
  };
  return { ...agent, dataFolder, ask };
}

test('a token is printed once, and without a good one nothing is served', async () => {
  const dataFolder = scratchFolder();
  const { json } = commandLine(dataFolder);
  const { value } = await json('agents', 'add', 'radio', '--tool', 'ask_user', 'send_note', '--grant-account-scope');
  expect(value).toMatchObject({ tools: ['ask_user', 'send_note'], grants: ['artifact_search.account_scope'] });
  expect((await json('agents', 'revoke', 'radio')).value).not.toHaveProperty('token');
  for (const SHIFTSCRIBE_TOKEN of ['', value.token]) {
    const refused = await commandLine(dataFolder, { SHIFTSCRIBE_TOKEN }).run('mcp');
    expect(refused).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('unauthorized') });
  }
});

test('requests that are piped in are answered, though stdin has closed', async () => {
  const dataFolder = scratchFolder();
  const { token } = (await commandLine(dataFolder).json('agents', 'add', 'radio')).value;
  const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'search_artifacts' } };
  const output = execFileSync(SELF.command, [...SELF.args, 'mcp', '--data', dataFolder], {
    input: `not JSON\n${JSON.stringify(request)}\r\n`,
    env: { ...process.env, SHIFTSCRIBE_TOKEN: token },
  });
  expect(JSON.parse(output.toString())).toMatchObject({ id: 1, result: { structuredContent: { returned: 0 } } });
});

test('with no app running, it takes a document of 10 MiB, and leaves the folder free when its client goes', async () => {
  const agent = await agentOnStdio();
  const text = 'ü"\n'.repeat((10 * 1024 * 1024) / 4);
  const { id, size_bytes } = await agent.data('deposit_artifact', { content: { type: 'text', text }, name: 'a.txt' });
  expect(size_bytes).toBe(10 * 1024 * 1024);
  expect(await agent.data('get_artifact', { artifact_id: id, max_bytes: 4 })).toMatchObject({ text: 'ü"\n' });
  await expect(agent.read('shiftscribe://artifacts/none')).rejects.toMatchObject({ code: -32_002 });
  await agent.client.close();
  expect(await readAddress(agent.dataFolder)).toBeUndefined();
  const unlock = lockDataFolder(agent.dataFolder);
  expect(unlock).toBeDefined();
  unlock?.();
});

test('the app starts and stops while it is called without pause, and every call lands once', async () => {
  const agent = await agentOnStdio();
  const ids: string[] = [];
  let isCalling = true;
  const keepCalling = async () => {
    while (isCalling) {
      const { id, error } = await agent.data(
        'deposit_artifact',
        { content: { type: 'text', text: 'Hi' }, name: 'a' },
        SLOW,
      );
      ids.push(id ?? error.code);
    }
  };
  const moreCalls = async () => {
    const before = ids.length;
    await expect.poll(() => ids.length, SLOW).toBeGreaterThan(before + 5);
  };
  const calling = Promise.all([keepCalling(), keepCalling(), keepCalling()]);
  await moreCalls();
  const app = await startApp({ dataFolder: agent.dataFolder });
  await moreCalls();
  await app.detach();
  await moreCalls();
  isCalling = false;
  await calling;

  const stored = (await startApp({ dataFolder: agent.dataFolder })).engine.db.values('SELECT id FROM artifacts');
  expect(ids.toSorted()).toEqual(stored.map(String).toSorted());
});

test('a wait outlasts an app that starts and is killed, and hears a decision from the command line', async () => {
  const agent = await agentOnStdio();
  const { outcome } = await agent.ask();
  const command = commandLine(agent.dataFolder);
  const app = command.start('serve');
  onTestFinished(() => void app.kill('SIGKILL'));
  await once(app.stdout, 'data');
  app.kill('SIGKILL');
  await once(app, 'exit');

  const [{ id }] = (await command.json('attention', 'list')).value;
  expect((await command.json('attention', 'approve', id)).code).toBe(0);
  expect(await outcome).toMatchObject({ request_id: id, status: 'approved' });
});
