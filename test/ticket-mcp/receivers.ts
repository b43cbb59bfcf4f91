import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export const SECRET = 'hunter2-very-secret';

type Answer = (response: ServerResponse, request: IncomingMessage) => unknown;

/** A real HTTP server on this machine. Set `answer` to change what it does once a post has arrived. */
export async function openWebhook() {
  const server = createServer(async (request, response) => {
    hook.posts.push({ headers: request.headers, body: await json(request) });
    hook.answer(response, request);
  });
  const listen = (port = 0) => once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  await listen();
  const { port } = server.address() as AddressInfo;
  const hook = {
    destination: { by: 'webhook' as const, url: `http://127.0.0.1:${port}/hooks/${SECRET}`, token: SECRET },
    posts: [] as any[],
    answer: ((response) => response.end('{"key":"OPS-42"}')) as Answer,
    stop,
    start: () => listen(port),
  };
  onTestFinished(stop);
  return hook;
}

/** A real SMTP server on this machine. Set `onMessage` to change what it does once a message has arrived. */
export async function openMailServer() {
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 10,
    onAuth: ({ password }, _session, done) =>
      password === SECRET ? done(null, { user: 'plant' }) : done(new Error(`Not ${password}`)),
    async onData(stream, { envelope }, done) {
      mail.messages.push({ to: envelope.rcptTo.map(({ address }) => address), source: await text(stream) });
      if (mail.onMessage === 'hang up') for (const connection of server.connections) connection._socket.destroy();
      else done(mail.onMessage === 'refuse' ? new Error('Mailbox full') : null);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  const stop = () => new Promise<void>((resolve) => server.close(resolve));
  const login = { host: '127.0.0.1', port, user: 'plant', password: SECRET };
  const mail = {
    destination: { by: 'email' as const, ...login, from: 'shiftscribe@example.com', to: ['works@example.com'] },
    messages: [] as { to: string[]; source: string }[],
    onMessage: 'take' as 'take' | 'refuse' | 'hang up',
    stop,
  };
  onTestFinished(stop);
  return mail;
}
