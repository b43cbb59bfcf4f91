import { randomUUID } from 'node:crypto';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CancelledNotificationSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { Context } from 'hono';
import { AgentSession } from '../../agents/session.ts';
import { describeFailure } from '../../base/failure.ts';
import type { Engine } from '../../engine.ts';
import type { HttpEnvironment } from '../access.ts';
import { agentServer, MAX_REQUEST_BYTES, type Session } from './server.ts';

export type McpEndpoint = (http: Context<HttpEnvironment>) => Promise<Response>;

/**
 * Streamable HTTP without state: each request carries the token and gets a server of its own, so a client goes on as
 * before when the app has restarted. The session id only tells whose call a cancellation means.
 */
export function mcpEndpoint(engine: Engine): McpEndpoint {
  const underWay = new Map<string, () => void>();

  return async (http) => {
    const token = /^Bearer (.+)/i.exec(http.req.header('authorization') ?? '')?.[1] ?? '';
    try {
      engine.agents.withToken(token);
    } catch (error) {
      return http.json({ error: describeFailure(error) }, 401, { 'WWW-Authenticate': 'Bearer' });
    }
    if (http.req.method !== 'POST') return http.body(null, 405, { Allow: 'POST' });

    const client = http.req.header('mcp-session-id') ?? randomUUID();
    const server = agentServer(sessionIn(engine, token));
    const transport = new WebStandardStreamableHTTPServerTransport({ maxRequestBodySize: MAX_REQUEST_BYTES });
    const end = (): void => void server.close();
    http.env.outgoing.once('close', end);
    transport.onmessage = (message: JSONRPCMessage) => {
      const keyOf = (id: unknown): string => JSON.stringify([token, client, id]);
      if ('id' in message) {
        underWay.set(keyOf(message.id), end);
        server.onclose = () => underWay.delete(keyOf(message.id));
      } else underWay.get(keyOf(CancelledNotificationSchema.safeParse(message).data?.params.requestId))?.();
    };
    await server.connect(transport);
    const response = await transport.handleRequest(http.req.raw);
    response.headers.set('Mcp-Session-Id', client);
    return response;
  };
}

function sessionIn(engine: Engine, token: string): Session {
  const session = (): AgentSession => new AgentSession(engine, token);
  return {
    tools: async () => session().tools(),
    call: async (name, args) => session().call(name, args),
    follow: async (link) => session().follow(link),
    resources: async () => session().resources(),
    read: async (link) => session().read(link),
  };
}
