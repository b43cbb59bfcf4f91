import { randomUUID } from 'node:crypto';
import type * as Cel from '@bufbuild/cel';
import { z } from 'zod';
import type { ToolCall } from '../attention/request.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { Failure, messageOf } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import { splitToolName } from './caller.ts';

export const ruleSchema = z.strictObject({
  /** A built-in tool, `SERVER/TOOL`, or a bare tool name, which stands for that tool on every server. */
  tool: z.string().trim().min(1),
  effect: z.enum(['allow', 'deny', 'require_approval']),
  /** CEL over `args`. */
  condition: z.string().trim().min(1).max(2000).nullable().default(null),
  priority: z.int().default(100),
  /** On a rule that allows `send_note`: notes may reach any session. */
  account_scope: z.boolean().default(false),
});

export type Rule = z.output<typeof ruleSchema> & { id: string };
export type Verdict = Pick<Rule, 'effect' | 'account_scope'>;

/** Tool access rules. The lowest priority that matches wins, and of two equal ones the stricter. */
export class Rules {
  readonly #db: Database;
  readonly #audit: AuditTrail;
  #cel: typeof Cel | undefined;

  constructor(db: Database, audit: AuditTrail) {
    this.#db = db;
    this.#audit = audit;
  }

  /** CEL is slow to load, so only a site that has a condition pays for it. */
  async load(): Promise<void> {
    if (this.list().some(({ condition }) => condition)) await this.#loadCel();
  }

  list(): Rule[] {
    return this.#db.all(`SELECT * FROM rules ORDER BY priority, effect <> 'deny', effect = 'allow', rowid`);
  }

  async add(fields: z.output<typeof ruleSchema>, by: string): Promise<Rule> {
    if (fields.account_scope && (fields.tool !== 'send_note' || fields.effect !== 'allow')) {
      throw new Failure('invalid_request', 'account_scope: only a rule that allows send_note can have it.');
    }
    if (fields.condition) {
      const cel = await this.#loadCel();
      try {
        cel.parse(fields.condition);
      } catch (error) {
        throw new Failure(
          'invalid_request',
          `condition: this is not CEL (${messageOf(error)}). For example: args.site == "nord"`,
        );
      }
    }
    const rule = { id: randomUUID(), ...fields };
    this.#db.transaction(() => {
      this.#db.insert('rules', rule);
      this.#audit.record(by, 'rule.added', rule.id, fields);
    });
    return rule;
  }

  remove(id: string, by: string): void {
    this.#db.transaction(() => {
      const { changes } = this.#db.run('DELETE FROM rules WHERE id = ?', id);
      if (!changes) throw new Failure('rule_not_found', 'There is no such rule. List the rules for their ids.');
      this.#audit.record(by, 'rule.removed', id);
    });
  }

  verdict(call: ToolCall): Verdict {
    const names = [call.tool, splitToolName(call.tool).tool];
    for (const rule of this.list().filter(({ tool }) => names.includes(tool))) {
      // A failed evaluation comes back as a value, and a truthy one.
      const outcome = rule.condition ? this.#cel?.run(rule.condition, { args: asJson(call.arguments) }) : true;
      if (outcome === true) return rule;
      if (outcome !== false) return { effect: 'require_approval', account_scope: false };
    }
    return { effect: 'allow', account_scope: false };
  }

  async #loadCel(): Promise<typeof Cel> {
    return (this.#cel ??= await import('@bufbuild/cel'));
  }
}

/** CEL has no `undefined`. */
function asJson(value: unknown): Cel.CelInput {
  return JSON.parse(JSON.stringify(value)) as Cel.CelInput;
}
