import { MINUTE } from '../base/clock.ts';
import type { Connection } from './connection.ts';
import type { Address, Server, Servers } from './servers.ts';

interface Shared {
  opening: Promise<Connection>;
  /** Those who are using it or waiting for it. */
  users: number;
  /** Those whose work has begun. */
  working: number;
  idleTimer?: NodeJS.Timeout;
}

/** An unused server is let go after this long, which frees the speech model's memory. */
const IDLE = 2 * MINUTE;

/** How long a server may take to start and list its tools. `npx` may have to install it first. */
const PATIENCE = 45_000;

/** One connection for each server: opened when it is needed, opened again after a crash, closed when idle. */
export class Connections {
  readonly #servers: Servers;
  readonly #patience: number;
  readonly #current = new Map<string, Shared>();
  /** Also those that have been replaced, and are still finishing a call or closing. */
  readonly #all = new Set<Shared>();
  readonly #stopping = new AbortController();

  constructor(servers: Servers, patience = PATIENCE) {
    this.#servers = servers;
    this.#patience = patience;
  }

  /** Throws `server_unreachable` before `work` starts unless the server has just answered. It stays open until `work` ends. */
  async use<T>(name: string, work: (connection: Connection) => Promise<T>): Promise<T> {
    const existing = this.#current.get(name);
    const shared = existing ?? this.#share(this.#servers.get(name));
    shared.users++;
    clearTimeout(shared.idleTimer);
    let isSound = false;
    try {
      const connection = await shared.opening;
      // A server that is busy with another call of ours may be slow to answer a ping, and must not be cut off for that.
      isSound = !existing || (connection.isOpen && (shared.working > 0 || (await connection.answers())));
      if (isSound) {
        shared.working++;
        return await work(connection).finally(() => shared.working--);
      }
    } finally {
      shared.users--;
      if (!isSound || this.#current.get(name) !== shared) void this.#retire(name, shared);
      else if (!shared.users) shared.idleTimer = setTimeout(() => void this.#retire(name, shared), IDLE).unref();
    }
    return this.use(name, work);
  }

  /** Saves a server only once it has answered with its tools. */
  async register(name: string, address: Address, by: string): Promise<Server> {
    const connection = await this.#open({ id: name, address, tools: [] });
    await connection.close();
    this.#servers.save({ id: name, address, tools: connection.tools }, by);
    await this.disconnect(name);
    return this.#servers.get(name);
  }

  async refreshTools(name: string): Promise<void> {
    await this.use(name, async (connection) => {
      await connection.listTools();
      this.#servers.rememberTools(this.#servers.get(name), connection.tools);
    });
  }

  /** A call that is under way may finish: cutting it off would leave a person to find out what happened. */
  async disconnect(name: string): Promise<void> {
    const shared = this.#current.get(name);
    if (shared) await this.#retire(name, shared);
  }

  /** Fails whoever waits for a server to start, so that a silent one cannot hold up quitting. */
  stopOpening(): void {
    this.#stopping.abort();
  }

  async close(): Promise<void> {
    this.stopOpening();
    this.#current.clear();
    await Promise.all([...this.#all].map((shared) => this.#close(shared)));
  }

  #share(server: Server): Shared {
    const shared: Shared = { opening: this.#open(server), users: 0, working: 0 };
    this.#current.set(server.id, shared);
    this.#all.add(shared);
    shared.opening
      .then(({ tools }) => this.#current.get(server.id) === shared && this.#servers.rememberTools(server, tools))
      // Each user hears of a failure to open, and the tools are remembered the next time.
      .catch(() => {});
    return shared;
  }

  async #open(server: Server): Promise<Connection> {
    const { Connection } = await import('./connection.ts');
    const target = { name: server.id, address: server.address, secrets: this.#servers.secretsOf(server) };
    return Connection.open(target, AbortSignal.any([this.#stopping.signal, AbortSignal.timeout(this.#patience)]));
  }

  async #retire(name: string, shared: Shared): Promise<void> {
    if (this.#current.get(name) === shared) this.#current.delete(name);
    if (!shared.users) await this.#close(shared);
  }

  async #close(shared: Shared): Promise<void> {
    clearTimeout(shared.idleTimer);
    const connection = await shared.opening.catch(() => undefined);
    await connection?.close();
    this.#all.delete(shared);
  }
}
