import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolResultSchema, ErrorCode, ListToolsResultSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { MINUTE } from '../base/clock.ts';
import { Failure, messageOf } from '../base/failure.ts';
import type { CallToolResult } from '../base/mcp-result.ts';
import { VERSION } from '../base/package.ts';
import type { Address, ToolSpec } from './servers.ts';

export interface CallOptions {
  signal?: AbortSignal;
  /** The longest silence: progress starts it again. */
  timeout?: number;
  onProgress?(done: number, total?: number): void;
}

export interface ResourcePart {
  bytes: Buffer;
  /** Where a large resource goes on. */
  next?: string;
}

const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

/** JSON-RPC errors that say that the call was turned away before the tool ran. */
const REFUSALS: number[] = [ErrorCode.InvalidRequest, ErrorCode.InvalidParams, ErrorCode.MethodNotFound];

/** One MCP session with one server. The only file that knows the SDK's client. */
export class Connection {
  tools: ToolSpec[] = [];
  isOpen = true;
  readonly #name: string;
  readonly #address: Address;
  readonly #client = new Client({ name: 'shiftscribe', version: VERSION });
  #stderr = '';

  private constructor(name: string, address: Address) {
    this.#name = name;
    this.#address = address;
    this.#client.onclose = () => (this.isOpen = false);
  }

  static async open(name: string, address: Address): Promise<Connection> {
    const connection = new Connection(name, address);
    try {
      await connection.#client.connect(connection.#transport());
      connection.tools = await connection.#listTools();
      return connection;
    } catch (error) {
      await connection.close();
      const next = 'url' in address ? 'Check its address and token, and that it is running.' : 'Check its command.';
      throw new Failure(
        'server_unreachable',
        `The server ${name} could not be reached: ${connection.#explain(error)} ${next}`,
      );
    }
  }

  /** Whether a call sent now would arrive. An error reply counts: only a live server gives one. */
  async answers(): Promise<boolean> {
    try {
      await this.#client.ping({ timeout: 10_000 });
      return true;
    } catch (error) {
      return error instanceof McpError && REFUSALS.includes(error.code);
    }
  }

  /** Throws `server_no_answer` when the call may or may not have taken effect. */
  async call(name: string, args: Record<string, unknown>, options: CallOptions = {}): Promise<CallToolResult> {
    try {
      // Not `callTool`: that throws on an answer that misfits the tool's output schema, though the tool has run.
      return await this.#client.request(
        { method: 'tools/call', params: { name, arguments: args } },
        CallToolResultSchema,
        {
          signal: options.signal,
          timeout: options.timeout ?? MINUTE,
          resetTimeoutOnProgress: true,
          onprogress: ({ progress, total }) => options.onProgress?.(progress, total),
        },
      );
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof McpError && REFUSALS.includes(error.code)) {
        return { isError: true, content: [{ type: 'text', text: this.#withoutSecrets(error.message) }] };
      }
      throw this.#noAnswer(name, error);
    }
  }

  async read(uri: string, signal?: AbortSignal): Promise<ResourcePart> {
    try {
      const { contents, _meta } = await this.#client.readResource({ uri }, { signal });
      const parts = contents.map((part) =>
        'blob' in part ? Buffer.from(part.blob, 'base64') : Buffer.from(part.text),
      );
      return { bytes: Buffer.concat(parts), next: typeof _meta?.next === 'string' ? _meta.next : undefined };
    } catch (error) {
      throw this.#noAnswer('a request for a resource', error);
    }
  }

  close(): Promise<void> {
    this.isOpen = false;
    return this.#client.close();
  }

  #transport(): Transport {
    const address = this.#address;
    if ('url' in address) {
      const headers = address.token ? { Authorization: `Bearer ${address.token}` } : undefined;
      return new StreamableHTTPClientTransport(new URL(address.url), { requestInit: { headers } });
    }
    const transport = new StdioClientTransport({ ...address, stderr: 'pipe', maxBufferSize: MAX_MESSAGE_BYTES });
    transport.stderr?.on('data', (chunk: Buffer) => (this.#stderr = (this.#stderr + chunk.toString()).slice(-4000)));
    return transport;
  }

  async #listTools(cursor?: string): Promise<ToolSpec[]> {
    const page = await this.#client.request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema);
    const tools = page.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    return page.nextCursor && page.nextCursor !== cursor
      ? [...tools, ...(await this.#listTools(page.nextCursor))]
      : tools;
  }

  #noAnswer(what: string, error: unknown): Failure {
    const cause = this.#withoutSecrets(messageOf(error));
    return new Failure(
      'server_no_answer',
      `The server ${this.#name} did not answer ${what} (${cause}). Check the server, then retry.`,
    );
  }

  /** A server that will not start usually says why on stderr. It has been sent nothing yet, so that is safe to show. */
  #explain(error: unknown): string {
    const lines = this.#withoutSecrets(this.#stderr).trim().split('\n');
    const said = lines.find((line) => /error\b.*:/i.test(line)) ?? lines.at(-1);
    const cause = error instanceof Error && error.cause ? error.cause : error;
    return `${(said || this.#withoutSecrets(messageOf(cause))).trim().slice(0, 300).replace(/\.$/, '')}.`;
  }

  #withoutSecrets(text: string): string {
    const address = this.#address;
    const secrets = 'url' in address ? [address.token ?? ''] : Object.values(address.env);
    return secrets
      .filter((secret) => secret.length >= 4)
      .reduce((clean, secret) => clean.replaceAll(secret, '***'), text);
  }
}
