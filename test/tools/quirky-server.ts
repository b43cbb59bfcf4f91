// An MCP server with the habits of real ones. `node quirky-server.ts` serves stdio.
import { setTimeout } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

export const TOOLS = ['pid', 'slow', 'crash', 'audio', 'echo', 'create_task'];

const properties = { title: { type: 'string' } };
const said = (text: unknown) => ({ content: [{ type: 'text' as const, text: String(text) }] });

/** `onCall` may answer in place of the tool. */
export function quirkyServer(onCall: (name: string) => string | undefined = () => undefined) {
  const server = new Server({ name: 'quirky', version: '1' }, { capabilities: { tools: {} } });

  // Two tools a page, and the last page points back to the second.
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const from = Number(params?.cursor ?? 0);
    const tools = TOOLS.slice(from, from + 2).map((name) => ({ name, inputSchema: { type: 'object', properties } }));
    return { tools, nextCursor: String(from + 2 < TOOLS.length ? from + 2 : 2) };
  });

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification, signal }) => {
    const { steps = 0, pause = 0, bytes = 0, text } = params.arguments as any;
    const answer = onCall(params.name);
    if (answer) return said(answer);
    if (params.name === 'crash') process.exit(1);
    if (params.name === 'echo') return { ...said(text), structuredContent: { data: [text] } };
    if (params.name === 'audio') {
      return { content: [{ type: 'audio', mimeType: 'audio/wav', data: Buffer.alloc(bytes, 7).toString('base64') }] };
    }
    for (let progress = 1; progress <= steps; progress++) {
      const progressToken = params._meta!.progressToken!;
      await sendNotification({ method: 'notifications/progress', params: { progressToken, progress, total: steps } });
      await setTimeout(pause, undefined, { signal });
    }
    return said(params.name === 'pid' ? process.pid : `Done with ${process.env.API_KEY}`);
  });
  return server;
}

if (process.argv[1] === import.meta.filename) {
  console.log('Starting, with a line on stdout that is not JSON');
  await quirkyServer().connect(new StdioServerTransport());
}
