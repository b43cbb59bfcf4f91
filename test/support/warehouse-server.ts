// A real MCP server that stands in for a site's own: an audio server that is not ours, and a ticket system.
// `node warehouse-server.ts FOLDER` serves stdio. It appends each call to FOLDER/calls.jsonl, and obeys FOLDER/behaviour.json.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

export interface Behaviour {
  /** It will not start. */
  down?: boolean;
  /** What `create_task` does once it has been called. */
  onTask?: 'crash' | 'refuse';
  /** The content blocks that `transcribe_audio` returns. */
  transcript?: any[];
}

const TONE = Buffer.concat([Buffer.from('RIFF\x24\x08\0\0WAVEfmt ', 'latin1'), Buffer.alloc(2076, 1)]);

const VTT = `WEBVTT
Kind: captions
Language: en

NOTE made for tests

00:00.000 --> 00:04.000
action safety: The guard on line 2 is off

00:04.000 --> 00:08.000
suggestion process: Move the count to Fridays
`;

function behaviourIn(folder: string): Behaviour {
  const file = join(folder, 'behaviour.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

export function warehouseServer(folder: string) {
  const server = new McpServer({ name: 'warehouse', version: '1' });
  const tool = (name: string, fields: string[], answer: (behaviour: Behaviour) => any) =>
    server.registerTool(
      name,
      { inputSchema: z.strictObject(Object.fromEntries(fields.map((field) => [field, z.string()]))) },
      (args) => {
        appendFileSync(join(folder, 'calls.jsonl'), `${JSON.stringify({ tool: name, ...args })}\n`);
        return answer(behaviourIn(folder));
      },
    );

  tool('get_audio', ['site', 'shift'], () => ({
    content: [{ type: 'audio', data: TONE.toString('base64'), mimeType: 'audio/x-wav' }],
  }));
  tool('transcribe_audio', ['audio_ref'], ({ transcript }) => ({
    content: transcript ?? [
      { type: 'text', text: 'A transcript of two cues.' },
      { type: 'resource', resource: { uri: 'warehouse://transcript', mimeType: 'text/vtt', text: VTT } },
    ],
  }));
  tool('create_task', ['site', 'title', 'body'], ({ onTask }) => {
    if (onTask === 'crash') process.exit(1);
    return {
      isError: onTask === 'refuse',
      content: [{ type: 'text', text: onTask === 'refuse' ? 'Queue is closed' : 'TASK-17' }],
    };
  });
  tool('propose_workflow_change', ['site', 'workflow_id', 'bpmn_diff', 'justification'], () => ({ content: [] }));
  return server;
}

if (process.argv[1] === import.meta.filename) {
  const folder = process.argv[2]!;
  if (behaviourIn(folder).down) throw new Error('the ticket database is offline');
  await warehouseServer(folder).connect(new StdioServerTransport());
}
