import { setImmediate } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { withLinearReader } from '../../tools/line-reader.ts';
import type { Api } from '../attach.ts';
import { agentServer, MAX_REQUEST_BYTES, type Session } from './server.ts';
import { Visits } from './visits.ts';

/** Serves one agent until its client has gone. A token that is not an agent's is refused before anything is served. */
export async function serveAgent(dataFolder: string, token: string): Promise<void> {
  const visits = new Visits(dataFolder);
  try {
    const session = sessionThrough(visits, token);
    await session.tools();
    const server = agentServer(session);
    const gone = new Promise<unknown>((resolve) => {
      process.stdin.once('end', resolve);
      process.stdout.once('error', resolve);
      server.onclose = () => resolve(undefined);
    });
    await server.connect(withLinearReader(new StdioServerTransport(), MAX_REQUEST_BYTES));
    await gone;
    // A script that pipes its requests in closes stdin at once, and still reads the answers.
    await setImmediate();
    await visits.idle();
    await setImmediate();
    await server.close();
    process.stdin.destroy();
  } finally {
    await visits.end();
  }
}

function sessionThrough(visits: Visits, token: string): Session {
  type Remote = Api['agents']['session'];
  const look = <T>(work: (remote: Remote) => Promise<T>): Promise<T> =>
    visits.make((api) => work(api.agents.session), 3);
  // tRPC's types describe values after JSON, which these already are.
  return {
    tools: () => look((remote) => remote.tools.query({ token })),
    call: (name, args) => visits.make((api) => api.agents.session.call.mutate({ token, name, args })),
    follow: (link) => look((remote) => remote.follow.query({ token, link })),
    resources: () => look((remote) => remote.resources.query({ token })),
    read: (link) => look((remote) => remote.read.query({ token, link })),
  } as Session;
}
