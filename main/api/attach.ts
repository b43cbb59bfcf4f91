import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { type ClientRequest, get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createTRPCClient, httpLink, type TRPCClient, TRPCClientError } from '@trpc/client';
import { describeFailure, errorCode, Failure, type FailureData } from '../base/failure.ts';
import { tryLock } from '../base/lock.ts';
import { VERSION } from '../base/package.ts';
import { type Address, readAddress } from './address.ts';
import type { Host, HostOptions } from './host.ts';
import type { ApiRouter } from './router.ts';

export type Api = TRPCClient<ApiRouter>;

export interface Attachment {
  api: Api;
  address: Address;
  /** Set when this process is the one that runs the engine. */
  host?: Host;
  /** For the routes that carry bytes. Throws the route's failure. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
  /** A guest leaves. A host stops: at once if it was to stay, and otherwise when its work is done. */
  detach: () => Promise<void>;
}

/** How many times, 50 ms apart, the owner of the lock may fail to answer. */
const PATIENCE = 1800;

/** One engine owns a data folder. This becomes that engine, or else a guest of it. */
export async function attach(options: HostOptions): Promise<Attachment> {
  for (let misses = 0; misses < PATIENCE; await setTimeout(50)) {
    const unlock = lockDataFolder(options.dataFolder);
    if (unlock) {
      const host = await (await import('./host.ts')).hostEngine(options, unlock);
      return { ...clientOf(host.address), host, detach: () => (options.stays ? host.stop() : host.finish()) };
    }
    const address = await readAddress(options.dataFolder);
    const presence = address && (await announce(address, options));
    if (!presence) misses++;
    else if (address.version !== VERSION) {
      presence.destroy();
      throw new Failure(
        'engine_version',
        `Shiftscribe ${address.version} has this data folder open, and this is ${VERSION}. Quit it first.`,
      );
    }
    // A host that is to stay does not join a passing one, since that keeps no schedule. It waits for its turn.
    else if (options.stays && !address.stays) presence.destroy();
    else return { ...clientOf(address), detach: async () => void presence.destroy() };
  }
  throw new Failure(
    'engine_unreachable',
    'Another Shiftscribe has this data folder open and does not answer. Quit it, then try again.',
  );
}

/** Returns the lock's release, or undefined while an engine has the folder. */
export function lockDataFolder(dataFolder: string): (() => void) | undefined {
  try {
    mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
    return tryLock(join(dataFolder, 'engine.lock'));
  } catch (error) {
    if (describeFailure(error).code === 'disk_full') throw error;
    throw new Failure(
      'data_folder_unusable',
      `${dataFolder} cannot be the data folder (${errorCode(error)}). Choose a folder that you can write to.`,
    );
  }
}

/** What went wrong, whether here or in the engine. */
export function failureOf(error: unknown): FailureData {
  if (!(error instanceof TRPCClientError)) return describeFailure(error);
  const hint =
    'The engine stopped while this command was using it. Nothing is lost: list the runs to see where things stand.';
  return (error as TRPCClientError<ApiRouter>).data?.failure ?? { code: 'engine_stopped', hint };
}

function clientOf(address: Address): Omit<Attachment, 'detach'> {
  const headers = { authorization: `Bearer ${address.token}` };
  return {
    address,
    api: createTRPCClient<ApiRouter>({
      links: [httpLink({ url: `${address.url}/api/trpc`, headers, methodOverride: 'POST' })],
    }),
    async fetch(path, init) {
      const response = await fetch(address.url + path, { ...init, headers });
      if (response.ok) return response;
      const { error } = (await response.json()) as { error: FailureData };
      throw new Failure(error.code, error.hint);
    },
  };
}

/** Opens the request that tells the host that a guest is there. */
async function announce({ url, token }: Address, { stays = false }: HostOptions): Promise<ClientRequest | undefined> {
  const request = get(`${url}/api/presence?stays=${stays}`, {
    headers: { authorization: `Bearer ${token}` },
    agent: false,
  });
  request.on('error', () => {});
  const answered = once(request, 'response', { signal: AbortSignal.timeout(30_000) }) as Promise<[IncomingMessage]>;
  const [response] = await answered.catch(() => []);
  if (response?.statusCode === 200) return request;
  request.destroy();
  return undefined;
}
