import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ListResourcesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { Failure } from '../base/failure.ts';
import { errorResult } from '../base/mcp-result.ts';
import { VERSION } from '../base/package.ts';
import { readAudioPart } from './resources.ts';
import { audioTools } from './tools/audio.ts';
import { captureTools } from './tools/capture.ts';
import type { Call, Parts, Tool } from './tools/tool.ts';
import { transcriptionTools } from './tools/transcription.ts';

const TOOLS = new Map<string, Tool>(Object.entries({ ...audioTools, ...transcriptionTools, ...captureTools }));
const PROGRESS_MILLISECONDS = 500;

export function audioServer(parts: Parts): Server {
  const server = new Server({ name: 'audio-mcp', version: VERSION }, { capabilities: { tools: {}, resources: {} } });

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...TOOLS].map(([name, { description, input }]) => ({
      name,
      description,
      inputSchema: z.toJSONSchema(input, { io: 'input' }),
    })),
  }));
  // Recordings are reached through get_audio's links, and listed by list_audio.
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }) => readAudioPart(parts.spool, params.uri));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let timer: NodeJS.Timeout | undefined;
    const reportProgress: Call['reportProgress'] = (measure) => {
      if (progressToken === undefined) return;
      let progress = 0;
      timer = setInterval(() => {
        const measured = measure();
        // The protocol wants progress to rise with each notification, even while a job waits.
        progress = Math.max(measured.progress, progress + 1e-6);
        sendNotification({ method: 'notifications/progress', params: { ...measured, progress, progressToken } }).catch(
          () => {},
        );
      }, PROGRESS_MILLISECONDS).unref();
    };
    try {
      const tool = TOOLS.get(params.name);
      if (!tool) throw new Failure('invalid_request', `There is no tool ${params.name}.`);
      return await tool.call(params.arguments ?? {}, parts, { signal, reportProgress });
    } catch (error) {
      return errorResult(error);
    } finally {
      clearInterval(timer);
    }
  });
  return server;
}
