import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { resultText } from '../../main/base/mcp-result.ts';
import { SELF } from '../../main/base/package.ts';
import type { CallOptions } from '../../main/tools/connection.ts';
import { Connections } from '../../main/tools/connections.ts';
import { EVALUATION, openSite, scratchFolder, type Site } from '../support/site.ts';
import { quirkyOverHttp } from './quirky-http.ts';
import { TOOLS } from './quirky-server.ts';

const SCRIPT = join(import.meta.dirname, 'quirky-server.ts');
const STDIO = { command: process.execPath, args: [SCRIPT], env: {} };
const SILENT = { command: process.execPath, args: ['-e', 'process.stdin.resume()'], env: {} };

async function siteWith(address: any) {
  const site = await openSite();
  const view = await site.api.servers.add({ name: 'quirky', address });
  const call = (tool: string, args = {}, options?: CallOptions) =>
    site.engine.connections.use('quirky', (connection) => connection.call(tool, args, options));
  return { site, view, call };
}

/** Approves one action for the quirky server, and returns its delivery. */
async function approveAction(site: Site) {
  const tools = ['quirky/create_task'];
  await site.api.flows.enable({ slug: EVALUATION, scope: 'account', grantAccountScope: true, tools });
  await site.deposit(['action safety: The guard is off']);
  await site.run();
  const [{ id }] = await site.attention('approval');
  await site.api.attention.approve({ id });
  await site.engine.idle();
  return () => site.engine.outbox.ofRequest(id)!;
}

describe.each(['stdio', 'HTTP'])('on %s', (transport) => {
  const open = async () => siteWith(transport === 'stdio' ? STDIO : { url: (await quirkyOverHttp()).url });

  test('every page of tools is read once, though the pages go in a circle', async () => {
    expect((await open()).view.tools.map(({ name }) => name)).toEqual(TOOLS);
  });

  test('progress keeps a slow call alive, and silence ends it as unanswered', async () => {
    const { call } = await open();
    const seen: number[] = [];
    const result = await call(
      'slow',
      { steps: 25, pause: 100 },
      { timeout: 2000, onProgress: (done) => seen.push(done) },
    );
    expect([resultText(result), seen.length]).toEqual([expect.stringContaining('Done'), 25]);
    await expect(call('slow', { steps: 1, pause: 60_000 }, { timeout: 100 })).rejects.toThrow('server_no_answer');
  });

  test('an audio block of 40 MiB arrives intact', async () => {
    const bytes = 40 * 1024 * 1024;
    const { content } = await (await open()).call('audio', { bytes });
    expect(Buffer.from((content[0] as any).data, 'base64').equals(Buffer.alloc(bytes, 7))).toBe(true);
  });
});

describe('a command', () => {
  test('is started once for calls made together, and again after a crash', async () => {
    const { call } = await siteWith(STDIO);
    const [first, second] = await Promise.all([call('pid'), call('pid')]);
    expect(second).toEqual(first);
    await expect(call('crash')).rejects.toThrow('server_no_answer');
    expect(await call('pid')).not.toEqual(first);
  });

  test('finishes its call when it is removed meanwhile', async () => {
    const { site, call } = await siteWith(STDIO);
    const begun = Promise.withResolvers<unknown>();
    const slow = call('slow', { steps: 1, pause: 2500 }, { onProgress: begun.resolve });
    await begun.promise;
    await site.api.servers.remove({ name: 'quirky' });
    expect(resultText(await slow)).toContain('Done');
  });

  test('that never answers is given up on, is not saved, and does not hold up quitting', async () => {
    const site = await openSite();
    const impatient = new Connections(site.engine.servers, 300);
    await expect(impatient.register('silent', SILENT, 'test')).rejects.toThrow('did not answer as an MCP server');
    expect(site.engine.servers.find('silent')).toBeUndefined();

    const patient = new Connections(site.engine.servers, 3_600_000);
    site.engine.servers.save({ id: 'silent', address: SILENT, tools: [] }, 'test');
    const using = patient.use('silent', async () => 'used').catch(({ code }) => code);
    await patient.close();
    expect(await using).toBe('server_unreachable');
  });

  test.skipIf(process.platform === 'win32')("is found on the shell's PATH when the app's own lacks it", async () => {
    const home = scratchFolder();
    writeFileSync(join(home, 'quirky-npx'), `#!/bin/sh\nexec "${process.execPath}" "${SCRIPT}"\n`, { mode: 0o755 });
    for (const profile of ['.profile', '.zprofile']) writeFileSync(join(home, profile), 'export PATH="$HOME:$PATH"\n');
    const add = (command: string) =>
      promisify(execFile)(SELF.command, [...SELF.args, '--json', 'servers', 'add', 'quirky', '--', command], {
        env: { HOME: home, PATH: '/usr/bin:/bin', SHIFTSCRIBE_DATA: join(home, 'data') },
      }).catch((failed) => failed);
    expect(JSON.parse((await add('quirky-npx')).stdout).tools).toHaveLength(TOOLS.length);
    expect(JSON.parse((await add('quirky-typo')).stdout).error.hint).toContain('quirky-typo ENOENT');
  });
});

describe('an HTTP server', () => {
  test('that has forgotten its session gets a new one, and the action once', async () => {
    const server = await quirkyOverHttp();
    const { site, call } = await siteWith({ url: server.url });
    await call('pid');
    server.forgetSessions();
    expect([(await approveAction(site))().state, server.tasks]).toEqual(['sent', 1]);
  });

  test.each([401, 404, 429])('that turns a call away with %i leaves it waiting, to go out once', async (status) => {
    const server = await quirkyOverHttp();
    const { site } = await siteWith({ url: server.url });
    server.refuse = { method: 'tools/call', status };
    const delivery = await approveAction(site);
    expect(delivery()).toMatchObject({
      state: 'waiting',
      sent_at: null,
      detail: expect.stringContaining(`HTTP ${status}`),
    });
    server.refuse = undefined;
    await site.catchUp();
    expect([delivery().state, server.tasks]).toEqual(['sent', 1]);
  });

  test.each([
    [413, 'refused'],
    [502, 'unknown'],
  ])('that answers %i leaves it %s, for a person', async (status, state) => {
    const server = await quirkyOverHttp();
    const { site } = await siteWith({ url: server.url });
    server.refuse = { method: 'tools/call', status };
    const delivery = await approveAction(site);
    server.refuse = undefined;
    await site.catchUp();
    expect([delivery().state, server.tasks]).toEqual([state, 0]);
  });

  test('that dies during a call fails it without waiting for the timeout', async () => {
    const server = await quirkyOverHttp();
    const { call } = await siteWith({ url: server.url });
    const options = { timeout: 3_600_000, onProgress: server.stop };
    await expect(call('slow', { steps: 1, pause: 5000 }, options)).rejects.toThrow('server_no_answer');
    await expect(call('pid')).rejects.toThrow(/server_unreachable.*ECONNREFUSED/);
  });
});

describe('secrets', () => {
  test('a token and the keys in a URL reach the server, and come back in no view, answer, error or log', async () => {
    const server = await quirkyOverHttp();
    const address = { url: `${server.url}/SECRET0123456789/x?api_key=SECRET%2Bquery&site=nord`, token: 'SECRET-token' };
    const { site, view } = await siteWith(address);
    expect([view.url, server.authorization]).toEqual([
      `${server.url}/***/x?api_key=***&site=nord`,
      'Bearer SECRET-token',
    ]);
    const { detail } = (await approveAction(site))();
    server.refuse = { method: 'initialize', status: 401 };
    const { hint } = await site.api.servers.add({ name: 'again', address }).catch(({ cause }) => cause);
    expect([detail, hint]).toEqual([expect.stringContaining('Bearer ***'), expect.stringContaining('Bearer ***')]);
    const log = readFileSync(join(site.engine.dataFolder, 'shiftscribe.log'), 'utf8');
    expect(JSON.stringify([detail, hint, log, site.engine.audit.list({ tool_calls: true })])).not.toContain('SECRET');
  });

  test('a password in a URL is sent as basic authentication', async () => {
    const server = await quirkyOverHttp();
    const { view } = await siteWith({ url: server.url.replace('//', '//lead:SECRET%40pw@') });
    expect([view.url, server.authorization]).toEqual([
      server.url.replace('//', '//lead:***@'),
      `Basic ${btoa('lead:SECRET@pw')}`,
    ]);
  });

  test("a command's secrets are hidden, and its plain settings are left in what it says", async () => {
    const args = [SCRIPT, '--api-key', 'SECRET-a', '--token=SECRET-b', '--header', 'Authorization: Bearer SECRET-c'];
    const env = {
      API_KEY: 'SECRET"d',
      DATABASE: 'postgres://app:SECRET-e@db/tickets',
      SITE: 'Werk Nord',
      USE_AUTH: 'false',
    };
    const { site, view, call } = await siteWith({ ...STDIO, args, env });
    expect(view.secrets).toEqual(['API_KEY', 'DATABASE', 'SITE', 'USE_AUTH']);
    expect(resultText(await call('create_task'))).toBe('Done with ***');
    const echoed = await call('echo', { text: `false Werk Nord SECRET-c SECRET-e ${JSON.stringify(env.API_KEY)}` });
    expect(resultText(echoed)).toBe('false Werk Nord *** *** "***"');
    const broken = { ...STDIO, env, args: ['-e', 'throw new Error("bad key " + process.env.API_KEY)'] };
    const { hint } = await site.api.servers.add({ name: 'broken', address: broken }).catch(({ cause }) => cause);
    expect(hint).toContain('bad key ***');
    expect(JSON.stringify([view, echoed])).not.toContain('SECRET');
  });
});
