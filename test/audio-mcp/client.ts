import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { parseTranscript } from '../../main/transcript/read.ts';

/** The real server, in its own process. */
export async function connectAudioServer(spool: string, models: string, env: Record<string, string> = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ['test/audio-mcp/entry.ts', spool, models],
    env,
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);

  async function call(name: string, args: Record<string, unknown> = {}, options?: RequestOptions): Promise<any> {
    const result: any = await client.callTool({ name, arguments: args }, undefined, { timeout: 120_000, ...options });
    if (result.isError) throw new Error(result.content[0].text);
    return { ...result.structuredContent, content: result.content };
  }

  async function add(file: string | Buffer, details = {}) {
    const bytes = typeof file === 'string' ? readFileSync(file) : file;
    let result: any;
    for (let start = 0, done = false; !done; start += 1 << 20) {
      done = start + (1 << 20) >= bytes.length;
      const data = bytes.toString('base64', start, start + (1 << 20));
      result = await call('add_audio', { ...details, audio_ref: result?.audio_ref, data, done });
    }
    return result;
  }

  async function transcribe(audio_ref: string, args = {}, options?: RequestOptions) {
    const { content } = await call('transcribe_audio', { audio_ref, ...args }, options);
    const transcript = parseTranscript(content[1].resource.text);
    return { ...transcript, line: content[0].text, text: transcript.cues.map(({ text }) => text).join(' ') };
  }

  return { client, spool, pid: transport.pid!, call, add, transcribe };
}
