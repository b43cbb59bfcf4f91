import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { quirkyServer } from './quirky-server.ts';

/** The quirky server on loopback HTTP, with sessions. Like a careless real one, it repeats the request in its answers. */
export async function quirkyOverHttp() {
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();
  const http = createServer(async (request, response) => {
    const body: any = request.method === 'POST' ? await json(request) : undefined;
    const repeated = `${request.url} ${request.headers.authorization}`;
    const session = request.headers['mcp-session-id'];
    served.authorization = request.headers.authorization;
    const status = body?.method === served.refuse?.method ? served.refuse?.status : undefined;
    if (status || (session && !sessions.has(session))) return response.writeHead(status ?? 404).end(`No: ${repeated}`);
    let transport = sessions.get(session);
    if (!transport) {
      const id = randomUUID();
      sessions.set(id, (transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => id })));
      const onCall = (name: string) => (name === 'create_task' ? `TASK-${++served.tasks} by ${repeated}` : undefined);
      await quirkyServer(onCall).connect(transport);
    }
    return transport.handleRequest(request, response, body);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const { port } = http.address() as any;

  const served = {
    url: `http://127.0.0.1:${port}/mcp`,
    tasks: 0,
    authorization: undefined as string | undefined,
    refuse: undefined as { method: string; status: number } | undefined,
    forgetSessions: () => sessions.clear(),
    stop: () => http.close().closeAllConnections(),
  };
  onTestFinished(served.stop);
  return served;
}
