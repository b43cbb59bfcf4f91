import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { type App, startApp } from '../support/hosted.ts';
import { LABELS } from '../support/site.ts';

const PING = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
const ABOUT = '/api/trpc/app.about';

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Not `fetch`, which will not set a Host. The request always goes to the test's own app. */
async function send(app: App, path: string, headers = {}, body = path === '/mcp' ? PING : undefined) {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const sent = request(app.url + path, { method: body ? 'POST' : 'GET', headers: { ...usual, ...headers } }).end(body);
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function signIn(app: App) {
  const path = (await app.api.app.signInUrl.mutate()).replace(app.url, '');
  const setCookie = (await send(app, path)).headers['set-cookie']![0]!;
  return { path, setCookie, cookie: setCookie.split(';')[0]! };
}

test('with no token or a wrong one, every route refuses', async () => {
  const app = await startApp();
  const [transcript] = await app.api.transcripts.import.mutate({
    ...LABELS,
    files: [{ name: 'a', base64: btoa('Hi') }],
  });
  for (const path of ['/', ABOUT, '/api/presence', `/api/artifacts/${transcript!.id}/content`, '/mcp']) {
    for (const headers of [{}, bearer(''), bearer('wrong')]) {
      const { status, body } = await send(app, path, headers);
      expect([path, status, JSON.parse(body).error.code]).toEqual([path, 401, 'unauthorized']);
    }
  }
});

test('a foreign Origin or Host is refused, even with the right token', async () => {
  const app = await startApp();
  const { token } = await app.api.agents.add.mutate({ name: 'radio' });
  const { port } = new URL(app.url);
  const foreign = [
    { origin: 'https://other.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1' },
    { host: `other.example:${port}` },
    { host: `other.example:${port}`, origin: `http://other.example:${port}` },
    { 'sec-fetch-site': 'same-site' },
  ];
  for (const [path, right] of Object.entries({ [ABOUT]: bearer(app.address.token), '/mcp': bearer(token) })) {
    for (const headers of foreign) expect((await send(app, path, { ...right, ...headers })).status).toBe(403);
    for (const headers of [{ origin: app.url }, { host: `localhost:${port}` }]) {
      expect((await send(app, path, { ...right, ...headers })).status).toBe(200);
    }
  }
});

test('a sign-in code works once, and not after it has lapsed', async () => {
  let now = Date.now();
  const app = await startApp({ clock: () => new Date(now) });
  const { path, setCookie, cookie } = await signIn(app);
  expect(setCookie).toContain('HttpOnly');
  expect((await send(app, ABOUT, { cookie })).status).toBe(200);
  expect((await send(app, path)).status).toBe(401);

  const unused = (await app.api.app.signInUrl.mutate()).replace(app.url, '');
  now += HOUR;
  expect((await send(app, unused)).status).toBe(401);
});

test("the app's token and cookie make nobody an agent", async () => {
  const app = await startApp();
  await app.api.agents.add.mutate({ name: 'radio' });
  const { cookie } = await signIn(app);
  for (const headers of [{ cookie }, bearer(app.address.token)])
    expect((await send(app, '/mcp', headers)).status).toBe(401);
  await expect(app.api.agents.session.tools.query({ token: app.address.token })).rejects.toThrow(
    "not an agent's token",
  );
});

test("an agent's token cannot approve, answer or read through the app's routes", async () => {
  const app = await startApp();
  const { token } = await app.api.agents.add.mutate({ name: 'radio', grantAccountScope: true });
  const args = { operation: 'Close dock 4', context: '', reasoning: '' };
  await app.api.agents.session.call.mutate({ token, name: 'request_approval', args });
  const [entry] = await app.api.attention.list.query();
  for (const procedure of ['attention.approve', 'attention.answer', 'attention.list', 'app.signInUrl']) {
    const { status } = await send(app, `/api/trpc/${procedure}`, bearer(token), JSON.stringify({ id: entry!.id }));
    expect(status).toBe(401);
  }
  expect(await app.api.attention.list.query()).toEqual([entry]);
});

test('a body that is not JSON-RPC gets an error, and the endpoint goes on', async () => {
  const app = await startApp();
  const headers = bearer((await app.api.agents.add.mutate({ name: 'radio' })).token);
  for (const body of ['{', '{"hello":1}']) expect((await send(app, '/mcp', headers, body)).status).toBe(400);
  expect((await send(app, '/mcp', { ...headers, 'content-length': 2 ** 30, connection: 'close' })).status).toBe(413);
  expect((await send(app, '/mcp', headers)).status).toBe(200);
});
