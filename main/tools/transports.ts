import { delimiter } from 'node:path';
import { unescape } from 'node:querystring';
import { setTimeout } from 'node:timers/promises';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike, Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { errorCode } from '../base/failure.ts';
import { withLinearReader } from './line-reader.ts';
import type { Address } from './servers.ts';

type Command = Extract<Address, { command: string }>;
type Endpoint = Extract<Address, { url: string }>;

/** Near the longest string that JavaScript can hold. */
const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

/** Statuses that turn a request away unread, for a reason that can pass: a token, a lost session, a rate limit. */
const NOT_NOW = [401, 403, 404, 407, 408, 429];

export function stdioTransport(address: Command, onStderr: (text: string) => void): Transport {
  const transport = new StdioClientTransport({ ...address, stderr: 'pipe' });
  transport.stderr?.on('data', (chunk: Buffer) => onStderr(chunk.toString()));
  return withLinearReader(transport, MAX_MESSAGE_BYTES);
}

/** An app that is started from the desktop lacks the PATH that the user's shell sets up, and with it `npx` and `uvx`. */
export async function withShellPath(address: Command): Promise<Command> {
  const { shellPath } = await import('shell-path');
  return { ...address, env: { PATH: [await shellPath(), process.env.PATH].join(delimiter), ...address.env } };
}

export async function httpTransport({ url: given, token }: Endpoint): Promise<Transport> {
  const { Agent, fetch } = await import('undici');
  const url = new URL(given);
  const login = url.username && Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  const authorization = token ? `Bearer ${token}` : login && `Basic ${login}`;
  url.username = url.password = '';
  // Node's own fetch gives up after five silent minutes, which a transcription can take. Each call has its own timeout.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: authorization ? { headers: { authorization } } : undefined,
    fetch: ((target, init) => fetch(target, { ...(init as object), dispatcher }) as unknown) as FetchLike,
  });
  transport.onclose = () => void dispatcher.destroy();
  return transport;
}

/** Lets an HTTP server free the session, if it answers within a second. */
export async function endSession(transport: Transport | undefined): Promise<void> {
  if (!(transport instanceof StreamableHTTPClientTransport)) return;
  await Promise.race([transport.terminateSession().catch(() => {}), setTimeout(1000, undefined, { ref: false })]);
}

/** Whether this error proves that the server did not take the request, and may take it later. */
export function wasTurnedAway(error: unknown): boolean {
  if (!(error instanceof StreamableHTTPError)) {
    return error instanceof Error && NEVER_CONNECTED.includes(errorCode(error.cause) ?? '');
  }
  // Many servers answer 400 where the protocol has 404 for a session that they do not know.
  return NOT_NOW.includes(error.code ?? 0) || (error.code === 400 && /session|initiali[sz]ed/i.test(error.message));
}

/** Whether the server refused the request itself, as too large or malformed, say. */
export function wasRejected(error: unknown): boolean {
  return error instanceof StreamableHTTPError && Math.floor((error.code ?? 0) / 100) === 4;
}

/** The status is not in the SDK's message, and a failed fetch has its reason only as its cause. */
export function reasonOf(error: unknown): unknown {
  if (error instanceof StreamableHTTPError) return `HTTP ${error.code} ${error.message.replace(/^.*?endpoint: /, '')}`;
  return error instanceof Error && error.cause ? (errorCode(error.cause) ?? error.cause) : error;
}
