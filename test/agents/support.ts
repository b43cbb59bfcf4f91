import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';

export function overHttp(url: string, token: string) {
  return new StreamableHTTPClientTransport(new URL('/mcp', url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
}

/** The SDK's own client, with shorthands. */
export async function connectAgent(transport: Transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  const call = (name: string, args = {}, options?: RequestOptions): Promise<any> =>
    client.callTool({ name, arguments: args }, undefined, options);
  const read = async (uri: string): Promise<any> => (await client.readResource({ uri })).contents[0];
  return {
    client,
    call,
    read,
    data: async (...args: Parameters<typeof call>) => (await call(...args)).structuredContent,
    json: async (uri: string) => JSON.parse((await read(uri)).text),
  };
}
