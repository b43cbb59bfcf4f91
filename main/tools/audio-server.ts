import { z } from 'zod';
import type { ToolCall } from '../attention/request.ts';
import { MINUTE, timeSchema } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { type CallToolResult, type ContentBlock, resultFailure } from '../base/mcp-result.ts';
import type { AudioSettings } from '../flows/definition.ts';
import { decodeText } from '../transcript/read.ts';
import type { CallOptions } from './connection.ts';
import type { Connections } from './connections.ts';

type Arguments = Record<string, unknown>;

export interface FetchedAudio {
  mediaType: string;
  /** Linked audio is fetched only as this is read. */
  chunks(): AsyncIterable<Uint8Array>;
  /** Our own server says which recording it was, when it was made, and a file's hash. */
  audio_ref?: string;
  recorded_at?: string;
  sha256?: string;
}

/** Large messages are slow on stdio, so a file goes over in parts. */
const UPLOAD_PART_BYTES = 512 * 1024;

/** A server that sends no progress may take this long over one recording. */
const SILENT_TIMEOUT = 60 * MINUTE;

const addedSchema = z.object({
  audio_ref: z.string(),
  recorded_at: timeSchema.optional().catch(undefined),
  sha256: z.hash('sha256').optional().catch(undefined),
});
const factsSchema = addedSchema.partial().catch({});

export type AddedAudio = z.output<typeof addedSchema>;

/** Any server that follows the audio contract. Optional arguments go only to one whose schema has them. */
export class AudioServer {
  readonly #connections: Connections;
  readonly #settings: AudioSettings;
  readonly #authorize: (call: ToolCall) => void;
  readonly #signal: AbortSignal | undefined;

  constructor(
    connections: Connections,
    settings: AudioSettings,
    authorize: (call: ToolCall) => void,
    signal?: AbortSignal,
  ) {
    this.#connections = connections;
    this.#settings = settings;
    this.#authorize = authorize;
    this.#signal = signal;
  }

  /** Gives a file to the server. */
  async handOver(file: AsyncIterable<Uint8Array>, about: Arguments): Promise<AddedAudio> {
    const { server } = this.#settings;
    this.#authorize({ tool: `${server}/add_audio`, arguments: about });
    return this.#connections.use(server, async (connection) => {
      if (!connection.tools.some(({ name }) => name === 'add_audio')) {
        throw new Failure(
          'tool_not_found',
          `The audio server ${server} takes no files. Run the flow with an audio_ref that it knows.`,
        );
      }
      let ref: string | undefined;
      const send = async (bytes: Buffer, done: boolean): Promise<AddedAudio> => {
        const args = { ...(ref ? { audio_ref: ref } : about), data: bytes.toString('base64'), done };
        const result = succeeded(
          await connection.call('add_audio', args, { signal: this.#signal, timeout: SILENT_TIMEOUT }),
        );
        return addedSchema.parse(result.structuredContent);
      };
      try {
        for await (const part of inParts(file)) ref = (await send(part, false)).audio_ref;
        return await send(Buffer.alloc(0), true);
      } catch (error) {
        if (ref && connection.isOpen) await connection.call('release_audio', { audio_ref: ref });
        throw error;
      }
    });
  }

  async getAudio(site: string, shift: string, audioRef: string): Promise<FetchedAudio> {
    const result = await this.call(
      this.#settings.get_audio,
      { site, shift },
      { audio_ref: audioRef },
      { timeout: SILENT_TIMEOUT },
    );
    const block = result.content.find((candidate) => candidate.type !== 'text');
    if (!block)
      throw new Failure('audio_missing', `The audio server returned no audio for ${site}/${shift}. Check the server.`);
    return {
      ...factsSchema.parse(result.structuredContent),
      mediaType: mediaTypeOf(block),
      chunks: () => this.#bytesOf(block),
    };
  }

  /** A WebVTT resource is the transcript, where there is one: a text block beside it may be only a description. */
  async transcribe(audioRef: string, optional: Arguments, onProgress: CallOptions['onProgress']): Promise<string> {
    const options = { onProgress, timeout: SILENT_TIMEOUT };
    const { content } = await this.call(this.#settings.transcribe_audio, { audio_ref: audioRef }, optional, options);
    const resources = content.filter(({ type }) => type === 'resource' || type === 'resource_link');
    const resource =
      resources.find((block) => /^text\/vtt\b/i.test(mediaTypeOf(block))) ??
      resources.find((block) => /^(text\/|application\/x-subrip|$)/i.test(mediaTypeOf(block)));
    if (resource) return decodeText(Buffer.concat(await Array.fromAsync(this.#bytesOf(resource))));
    const texts = content.flatMap((block) => (block.type === 'text' ? [block.text] : []));
    if (!texts.length)
      throw new Failure('transcript_missing', 'The audio server returned no transcript. Check the server, then retry.');
    return texts.join('\n');
  }

  /** Has the server remove its copy, if it keeps one for us. */
  async release(audioRef: string): Promise<void> {
    if (await this.offers('release_audio')) await this.call('release_audio', { audio_ref: audioRef });
  }

  offers(tool: string): Promise<boolean> {
    return this.#connections.use(this.#settings.server, async ({ tools }) => tools.some(({ name }) => name === tool));
  }

  /** Keeps the server from being closed as idle while `work` goes on. */
  keepOpen<T>(work: () => Promise<T>): Promise<T> {
    return this.#connections.use(this.#settings.server, work);
  }

  /** A tool's structured answer. */
  async data(tool: string, required: Arguments, optional: Arguments = {}): Promise<unknown> {
    return (await this.call(tool, required, optional)).structuredContent;
  }

  call(
    tool: string,
    required: Arguments,
    optional: Arguments = {},
    options: CallOptions = {},
  ): Promise<CallToolResult> {
    const { server } = this.#settings;
    return this.#connections.use(server, async (connection) => {
      const spec = connection.tools.find(({ name }) => name === tool);
      if (!spec)
        throw new Failure(
          'tool_not_found',
          `The server ${server} has no tool ${tool}. Correct the name in the flow's audio settings.`,
        );
      const known = Object.entries(optional).filter(
        ([name, value]) => value !== undefined && spec.inputSchema.properties?.[name],
      );
      const args = { ...required, ...Object.fromEntries(known) };
      this.#authorize({ tool: `${server}/${tool}`, arguments: args });
      return succeeded(await connection.call(tool, args, { ...options, signal: this.#signal }));
    });
  }

  async *#bytesOf(block: ContentBlock): AsyncIterable<Uint8Array> {
    if (block.type === 'audio' || block.type === 'image') yield Buffer.from(block.data, 'base64');
    if (block.type === 'resource') {
      yield 'blob' in block.resource ? Buffer.from(block.resource.blob, 'base64') : Buffer.from(block.resource.text);
    }
    let next = block.type === 'resource_link' ? block.uri : undefined;
    while (next) {
      const uri = next;
      const part = await this.#connections.use(this.#settings.server, (connection) =>
        connection.read(uri, this.#signal),
      );
      yield part.bytes;
      next = part.next;
    }
  }
}

function succeeded(result: CallToolResult): CallToolResult {
  if (result.isError) throw resultFailure(result);
  return result;
}

function mediaTypeOf(block: ContentBlock): string {
  if (block.type === 'text') return 'text/plain';
  return (block.type === 'resource' ? block.resource : block).mimeType ?? '';
}

async function* inParts(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk]);
    for (; held.length >= UPLOAD_PART_BYTES; held = held.subarray(UPLOAD_PART_BYTES))
      yield held.subarray(0, UPLOAD_PART_BYTES);
  }
  if (held.length) yield held;
}
