import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { onTestFinished } from 'vitest';
import { defaultModelsFolder } from '../../main/models/store.ts';
import { parseTranscript } from '../../main/transcript/read.ts';

/** 18 seconds; the words are in handover.md beside it. */
export const CLIP = 'test/fixtures/handover.ogg';
export const SAMPLE = 'main/cli/sample/shift.ogg';

export const isInstalled = (program: string) => !spawnSync(program, ['--version']).error;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'shiftscribe-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Makes a file of this name. No argument may hold a space. */
export function ffmpeg(name: string, args: string) {
  const file = join(scratchFolder(), name);
  execFileSync('ffmpeg', ['-v', 'error', ...args.split(' ').filter(Boolean), file]);
  return file;
}

/** The real server in its own process, with whisper-tiny, until the test ends. */
export async function startServer({ spool = scratchFolder(), models = defaultModelsFolder(), env = {} } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ['test/audio-mcp/entry.ts', spool, models],
    env: { SHIFTSCRIBE_SPEECH_MODEL: 'whisper-tiny', ...env },
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());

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
