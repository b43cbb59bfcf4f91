import { MINUTE } from '../base/clock.ts';
import type { Connection } from './connection.ts';
import type { Address, Server, Servers } from './servers.ts';

interface Shared {
  opening: Promise<Connection>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

/** An unused server is let go after this long, which frees the speech model's memory. */
const IDLE = 2 * MINUTE;

/** One connection for each server: opened when it is needed, opened again after a crash, closed when idle. */
export class Connections {
  readonly #servers: Servers;
  readonly #shared = new Map<string, Shared>();

  constructor(servers: Servers) {
    this.#servers = servers;
  }

  /** Throws `server_unreachable` before `work` starts unless the server has just answered. It stays open until `work` ends. */
  async use<T>(name: string, work: (connection: Connection) => Promise<T>): Promise<T> {
    const { shared, connection } = await this.#live(name);
    shared.users++;
    clearTimeout(shared.idleTimer);
    try {
      return await work(connection);
    } finally {
      if (--shared.users === 0) shared.idleTimer = setTimeout(() => void this.#drop(name, shared), IDLE).unref();
    }
  }

  /** Saves a server only once it has answered with its tools. */
  async register(name: string, address: Address, by: string): Promise<Server> {
    const connection = await open(name, address);
    await connection.close();
    this.#servers.save({ id: name, address, tools: connection.tools }, by);
    await this.disconnect(name);
    return this.#servers.get(name);
  }

  async disconnect(name: string): Promise<void> {
    const shared = this.#shared.get(name);
    if (shared) await this.#drop(name, shared);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#shared.keys()].map((name) => this.disconnect(name)));
  }

  async #live(name: string): Promise<{ shared: Shared; connection: Connection }> {
    const existing = this.#shared.get(name);
    if (existing) {
      const connection = await existing.opening;
      // A server that is busy with another call of ours may be slow to answer a ping, and must not be cut off for that.
      if (connection.isOpen && (existing.users > 0 || (await connection.answers())))
        return { shared: existing, connection };
      void this.#drop(name, existing);
      return this.#live(name);
    }
    const server = this.#servers.get(name);
    const shared: Shared = { opening: open(name, server.address), users: 0 };
    this.#shared.set(name, shared);
    try {
      const connection = await shared.opening;
      this.#servers.rememberTools(server, connection.tools);
      return { shared, connection };
    } catch (error) {
      await this.#drop(name, shared);
      throw error;
    }
  }

  async #drop(name: string, shared: Shared): Promise<void> {
    if (this.#shared.get(name) === shared) this.#shared.delete(name);
    clearTimeout(shared.idleTimer);
    const connection = await shared.opening.catch(() => undefined);
    await connection?.close();
  }
}

async function open(name: string, address: Address): Promise<Connection> {
  const { Connection } = await import('./connection.ts');
  return Connection.open(name, address);
}
