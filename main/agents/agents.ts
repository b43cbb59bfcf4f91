import { randomBytes, randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Requests } from '../attention/requests.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';
import { ACCOUNT_SCOPE_GRANT } from '../flows/definition.ts';
import { BUILT_IN_NAMES, type BuiltInName } from '../tools/built-in/index.ts';

/** What is left out stays as it is. A new agent has every tool, and sees only its own artifacts. */
export const permissionsSchema = z.object({
  tools: z.array(z.enum(BUILT_IN_NAMES)).optional(),
  grantAccountScope: z.boolean().optional(),
});

export const agentNameSchema = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} _.-]{0,63}$/u, 'must be up to 64 letters, digits, spaces, _ . and -');

type Permissions = z.output<typeof permissionsSchema>;

export interface Agent {
  /** The `agent_id` of what it deposits. */
  id: string;
  name: string;
  /** One for life, whichever way it connects, so that a note or an answer finds it later. */
  session_id: string;
  tools: BuiltInName[];
  grants: string[];
  created_at: Timestamp;
  last_called_at: Timestamp | null;
  revoked_at: Timestamp | null;
}

export type AgentWithToken = Agent & { token: string };

const SELECT = 'SELECT id, name, session_id, tools, grants, created_at, last_called_at, revoked_at FROM agents';

/** The outside programs that may call the built-in tools. Only a token's hash is stored. */
export class Agents {
  readonly #db: Database;
  readonly #requests: Requests;
  readonly #audit: AuditTrail;
  readonly #clock: Clock;

  constructor(db: Database, requests: Requests, audit: AuditTrail, clock: Clock) {
    this.#db = db;
    this.#requests = requests;
    this.#audit = audit;
    this.#clock = clock;
  }

  list(): Agent[] {
    return this.#db.all(`${SELECT} ORDER BY rowid`);
  }

  get(name: string): Agent {
    const agent = this.#find(name);
    if (!agent) throw new Failure('agent_not_found', 'There is no such agent. List the agents for their names.');
    return agent;
  }

  withToken(token: string): Agent {
    const agent = this.#db.get<Agent>(`${SELECT} WHERE token_hash = ?`, sha256(token));
    if (agent) return agent;
    throw new Failure('unauthorized', "This is not an agent's token, or it was revoked. See `shiftscribe agents`.");
  }

  hasSession(id: string): boolean {
    return this.#db.value('SELECT 1 FROM agents WHERE session_id = ? AND revoked_at IS NULL', id) !== undefined;
  }

  add(name: string, permissions: Permissions, by: string): AgentWithToken {
    if (this.#find(name)) {
      throw new Failure('agent_exists', `An agent is already called ${name}. Renew its token, or choose another name.`);
    }
    const identity = { id: randomUUID(), name, session_id: randomUUID(), created_at: timestamp(this.#clock()) };
    return this.#db.transaction(() => {
      this.#db.insert('agents', { ...identity, tools: BUILT_IN_NAMES, grants: [] });
      return this.#issueToken(name, columnsOf(permissions), by, 'agent.added');
    });
  }

  edit(name: string, permissions: Permissions, by: string): Agent {
    const { tools, grants } = this.get(name);
    return this.#change(name, { tools, grants, ...columnsOf(permissions) }, by, 'agent.edited');
  }

  /** The old token stops working. A revoked agent comes back, with its artifacts. */
  renew(name: string, by: string): AgentWithToken {
    return this.#issueToken(name, { revoked_at: null }, by, 'agent.renewed');
  }

  /** What it is still asking leaves Attention, since nobody would hear the answer. */
  revoke(name: string, by: string): Agent {
    return this.#db.transaction(() => {
      this.#requests.cancelAll(this.get(name).session_id, by);
      return this.#change(name, { token_hash: null, revoked_at: timestamp(this.#clock()) }, by, 'agent.revoked');
    });
  }

  noteCall({ id }: Agent): void {
    this.#db.update('agents', id, { last_called_at: timestamp(this.#clock()) });
  }

  #find(name: string): Agent | undefined {
    return this.#db.get(`${SELECT} WHERE name = ?`, name);
  }

  #issueToken(name: string, changes: object, by: string, event: string): AgentWithToken {
    const token = `shiftscribe_${randomBytes(32).toString('base64url')}`;
    return { ...this.#change(name, { ...changes, token_hash: sha256(token) }, by, event), token };
  }

  #change(name: string, changes: object, by: string, event: string): Agent {
    return this.#db.transaction(() => {
      this.#db.update('agents', this.get(name).id, changes);
      const agent = this.get(name);
      this.#audit.record(by, event, agent.name, { tools: agent.tools.join(), grants: agent.grants.join() });
      return agent;
    });
  }
}

function columnsOf({ tools, grantAccountScope }: Permissions): Partial<Agent> {
  return {
    ...(tools && { tools: BUILT_IN_NAMES.filter((name) => tools.includes(name)) }),
    ...(grantAccountScope !== undefined && { grants: grantAccountScope ? [ACCOUNT_SCOPE_GRANT] : [] }),
  };
}
