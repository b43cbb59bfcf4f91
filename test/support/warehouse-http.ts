import { once } from 'node:events';
import { createServer } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { warehouseServer } from './warehouse-server.ts';

/** The warehouse server over Streamable HTTP, in this process, so that it outlives the engine and starts at once. */
export async function serveWarehouse(folder: string) {
  const http = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await warehouseServer(folder).connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const { port } = http.address() as { port: number };
  const stop = () => http.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${port}/mcp`, stop, start: () => once(http.listen(port, '127.0.0.1'), 'listening') };
}
