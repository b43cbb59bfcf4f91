import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { CallToolResultSchema, ErrorCode, ListToolsResultSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { MINUTE } from '../base/clock.ts';
import { Failure, messageOf } from '../base/failure.ts';
import type { CallToolResult } from '../base/mcp-result.ts';
import { VERSION } from '../base/package.ts';
import type { Secrets } from './secrets.ts';
import type { Address, ToolSpec } from './servers.ts';
import {
  endSession,
  httpTransport,
  reasonOf,
  stdioTransport,
  wasRejected,
  wasTurnedAway,
  withShellPath,
} from './transports.ts';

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

export interface Target {
  name: string;
  address: Address;
  secrets: Secrets;
}

/** JSON-RPC errors that say that the call was turned away before the tool ran. */
const REFUSALS: number[] = [ErrorCode.InvalidRequest, ErrorCode.InvalidParams, ErrorCode.MethodNotFound];

/** How Node, `env`, a shell and cmd.exe say that a program is not on the PATH. */
const NOT_FOUND = /ENOENT|not found|No such file|not recognized/i;

/** One MCP session with one server. Nothing that leaves it holds one of that server's secrets. */
export class Connection {
  tools: ToolSpec[] = [];
  isOpen = true;
  readonly #target: Target;
  readonly #client = new Client({ name: 'shiftscribe', version: VERSION });
  #stderr = '';
  #closing: Promise<void> | undefined;

  private constructor(target: Target) {
    this.#target = target;
    this.#client.onclose = () => (this.isOpen = false);
    // The SDK leaves a call waiting for its timeout when the HTTP server dies in the middle of it.
    this.#client.onerror = ({ message }) => {
      if (message.startsWith('SSE stream disconnected') && this.isOpen) void this.#closeIfGone();
    };
  }

  /** Gives up when `signal` is aborted. */
  static async open(target: Target, signal: AbortSignal): Promise<Connection> {
    const { address } = target;
    const givenUp = once(signal, 'abort').then(() => address);
    try {
      return await new Connection(target).#start(address, signal);
    } catch (error) {
      if ('url' in address || !NOT_FOUND.test(messageOf(error))) throw error;
      return new Connection(target).#start(await Promise.race([withShellPath(address), givenUp]), signal);
    }
  }

  /** Whether a call sent now would arrive. An error reply counts: only a live server gives one. */
  async answers(): Promise<boolean> {
    try {
      await this.#client.ping({ timeout: 10_000 });
      return true;
    } catch (error) {
      return isRefusal(error);
    }
  }

  async listTools(): Promise<void> {
    const tools = new Map<string, ToolSpec>();
    const cursors = new Set<string | undefined>();
    for (let cursor: string | undefined; !cursors.has(cursor);) {
      cursors.add(cursor);
      const page = await this.#client
        .request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema)
        .catch((error: unknown) => Promise.reject(this.#unreachable(this.#reason(error))));
      for (const { name, description, inputSchema } of page.tools) {
        tools.set(name, { name, ...this.#target.secrets.hideIn({ description, inputSchema }) });
      }
      cursor = page.nextCursor || undefined;
    }
    this.tools = [...tools.values()];
  }

  /** Throws `server_unreachable` when the call was not taken, and `server_no_answer` when it may have taken effect. */
  async call(name: string, args: Record<string, unknown>, options: CallOptions = {}): Promise<CallToolResult> {
    if (!this.#client.transport) throw this.#unreachable('it has stopped');
    try {
      // Not `callTool`: that throws on an answer that misfits the tool's output schema, though the tool has run.
      const result = await this.#client.request(
        { method: 'tools/call', params: { name, arguments: args } },
        CallToolResultSchema,
        {
          signal: options.signal,
          timeout: options.timeout ?? MINUTE,
          resetTimeoutOnProgress: true,
          onprogress: ({ progress, total }) => options.onProgress?.(progress, total),
        },
      );
      return this.#target.secrets.hideIn(result);
    } catch (error) {
      options.signal?.throwIfAborted();
      if (wasTurnedAway(error)) {
        this.isOpen = false;
        throw this.#unreachable(this.#reason(error));
      }
      if (!isRefusal(error) && !wasRejected(error)) throw this.#noAnswer(name, error);
      return { isError: true, content: [{ type: 'text', text: this.#reason(error) }] };
    }
  }

  async read(uri: string, signal?: AbortSignal): Promise<ResourcePart> {
    try {
      const { contents, _meta } = await this.#client.readResource({ uri }, { signal });
      const parts = contents.map((part) =>
        'blob' in part ? Buffer.from(part.blob, 'base64') : Buffer.from(this.#target.secrets.hide(part.text)),
      );
      return { bytes: Buffer.concat(parts), next: typeof _meta?.next === 'string' ? _meta.next : undefined };
    } catch (error) {
      signal?.throwIfAborted();
      throw this.#noAnswer('a request for a resource', error);
    }
  }

  close(): Promise<void> {
    this.isOpen = false;
    return (this.#closing ??= endSession(this.#client.transport).then(() => this.#client.close()));
  }

  async #start(address: Address, signal: AbortSignal): Promise<Connection> {
    const giveUp = (): void => void this.close();
    signal.addEventListener('abort', giveUp);
    try {
      const transport =
        'url' in address
          ? await httpTransport(address)
          : stdioTransport(address, (text) => (this.#stderr = (this.#stderr + text).slice(-4000)));
      signal.throwIfAborted();
      await this.#client.connect(transport);
      await this.listTools();
      return this;
    } catch (error) {
      await this.close();
      if (signal.aborted) throw this.#unreachable('it did not answer as an MCP server in time');
      throw error instanceof Failure ? error : this.#unreachable(this.#lastWords() || this.#reason(error));
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  async #closeIfGone(): Promise<void> {
    await this.#client.ping().catch((error: unknown) => (wasTurnedAway(error) ? this.close() : undefined));
  }

  /** A server that will not start usually says why on stderr. It has been sent nothing yet, so that is safe to show. */
  #lastWords(): string | undefined {
    const lines = this.#target.secrets.hide(this.#stderr).trim().split('\n');
    return (lines.find((line) => /error\b.*:/i.test(line)) ?? lines.at(-1))?.trim().slice(0, 300);
  }

  #reason(error: unknown): string {
    return this.#target.secrets
      .hide(messageOf(reasonOf(error)))
      .trim()
      .slice(0, 300);
  }

  #unreachable(reason: string): Failure {
    const { name, address } = this.#target;
    const next = 'url' in address ? 'Check its address and token, and that it is running.' : 'Check its command.';
    return new Failure(
      'server_unreachable',
      `The server ${name} could not be reached: ${reason.replace(/\.$/, '')}. ${next}`,
    );
  }

  #noAnswer(what: string, error: unknown): Failure {
    return new Failure(
      'server_no_answer',
      `The server ${this.#target.name} did not answer ${what} (${this.#reason(error)}). Check the server, then retry.`,
    );
  }
}

function isRefusal(error: unknown): boolean {
  return error instanceof McpError && REFUSALS.includes(error.code);
}
