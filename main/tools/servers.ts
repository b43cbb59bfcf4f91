import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { AuditTrail } from '../audit/trail.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import { splitToolName } from './caller.ts';
import { Secrets } from './secrets.ts';

export const serverNameSchema = z.string().regex(/^[\w.-]{1,64}$/, 'must be up to 64 letters, digits, _ . and -');

/** `env` values and `token` are secrets: they are never shown again or logged. */
export const addressSchema = z.union([
  z.strictObject({
    command: z.string().min(1),
    args: z.array(z.string()).default([]),
    cwd: z.string().optional(),
    env: z.record(z.string(), z.string()).default({}),
  }),
  z.strictObject({ url: z.url({ protocol: /^https?$/ }), token: z.string().trim().min(1).optional() }),
]);

export type Address = z.output<typeof addressSchema>;
export type ToolSpec = Pick<Tool, 'name' | 'description' | 'inputSchema'>;

export interface Server {
  /** Its name. */
  id: string;
  address: Address;
  /** As last listed, so that an action can be planned and approved while its server is down. */
  tools: ToolSpec[];
}

/** The MCP servers that the site has registered, and those that come with the product. A registered one wins its name. */
export class Servers {
  readonly #db: Database;
  readonly #audit: AuditTrail;
  readonly #bundled: Server[];

  constructor(db: Database, audit: AuditTrail, bundled: Server[]) {
    this.#db = db;
    this.#audit = audit;
    this.#bundled = bundled;
  }

  list(): Server[] {
    const registered = this.#db.all<Server>('SELECT * FROM servers ORDER BY rowid');
    return [...this.#bundled.filter(({ id }) => !registered.some((server) => server.id === id)), ...registered];
  }

  isBundled(server: Server): boolean {
    return this.#bundled.includes(server);
  }

  /** A bundled server's environment is only our own. */
  secretsOf(server: Server): Secrets {
    return new Secrets(this.isBundled(server) ? undefined : server.address);
  }

  find(name: string): Server | undefined {
    return (
      this.#db.get<Server>('SELECT * FROM servers WHERE id = ?', name) ?? this.#bundled.find(({ id }) => id === name)
    );
  }

  get(name: string): Server {
    const server = this.find(name);
    if (!server)
      throw new Failure(
        'server_not_found',
        `No server is called ${name}. Register it: shiftscribe servers add ${name} …`,
      );
    return server;
  }

  /** By `SERVER/TOOL`. */
  tool(name: string): ToolSpec | undefined {
    const { server, tool } = splitToolName(name);
    return this.find(server)?.tools.find((spec) => spec.name === tool);
  }

  save(server: Server, by: string): void {
    this.#db.transaction(() => {
      this.#db.insert('servers', server, 'REPLACE');
      this.#audit.record(by, 'server.added', server.id);
    });
  }

  rememberTools(server: Server, tools: ToolSpec[]): void {
    if (this.isBundled(server)) server.tools = tools;
    else if (JSON.stringify(server.tools) !== JSON.stringify(tools)) this.#db.update('servers', server.id, { tools });
  }

  remove(name: string, by: string): void {
    if (this.isBundled(this.get(name)))
      throw new Failure('invalid_request', 'This server comes with Shiftscribe and cannot be removed.');
    this.#db.transaction(() => {
      this.#db.run('DELETE FROM servers WHERE id = ?', name);
      this.#audit.record(by, 'server.removed', name);
    });
  }
}
