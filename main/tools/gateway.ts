import type { z } from 'zod';
import type { Request, ToolCall } from '../attention/request.ts';
import type { Requests } from '../attention/requests.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { DAY } from '../base/clock.ts';
import { checked, Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import type { Database } from '../db/database.ts';
import type { BuiltInName, BuiltIns } from './built-in/index.ts';
import type { BuiltIn, ProgramOptions } from './built-in/tool.ts';
import type { Caller } from './caller.ts';
import type { Rules, Verdict } from './rules.ts';

/**
 * A rule holds this call back. The thrower may be inside a transaction that now rolls back, so it is the catcher who asks,
 * with `Gateway.askFor`.
 */
export class ApprovalNeeded extends Failure {
  readonly call: ToolCall;

  constructor(call: ToolCall) {
    super(
      'approval_required',
      `A rule requires approval for ${call.tool}. Make the same call again once it is approved.`,
    );
    this.call = call;
  }
}

interface GatewayParts {
  db: Database;
  builtIns: BuiltIns;
  rules: Rules;
  requests: Requests;
  audit: AuditTrail;
}

/** Every tool call passes here: the caller's list, then the rules, then approval, then the audit trail. */
export class Gateway {
  readonly #parts: GatewayParts;

  constructor(parts: GatewayParts) {
    this.#parts = parts;
  }

  /** Built-in tools are synchronous, so that a journal step can commit together with what they write. */
  call<Name extends BuiltInName>(
    caller: Caller,
    name: Name,
    args: z.input<BuiltIns[Name]['input']>,
    options: ProgramOptions = {},
  ): ReturnType<BuiltIns[Name]['run']> {
    const tool: BuiltIn<z.ZodType, unknown> = this.#parts.builtIns[name];
    return this.#parts.db.transaction(() => {
      const verdict = this.authorize(caller, { tool: name, arguments: args });
      return tool.run(checked(tool.input, args), { ...options, caller, verdict }) as ReturnType<BuiltIns[Name]['run']>;
    });
  }

  /** Whether a person's approval is all that this call could need. */
  permits(caller: Caller, call: ToolCall): boolean {
    return caller.tools.includes(call.tool) && this.#parts.rules.verdict(call).effect !== 'deny';
  }

  /** Throws unless the call may go ahead now. */
  authorize(caller: Caller, call: ToolCall): Verdict {
    const { rules, audit } = this.#parts;
    if (!caller.tools.includes(call.tool)) {
      throw new Failure('tool_not_allowed', `${call.tool} is not on the tool list of ${caller.name}. Add it there.`);
    }
    const verdict = rules.verdict(call);
    if (verdict.effect === 'deny')
      throw new Failure('tool_denied', `A tool access rule denies this call to ${call.tool}.`);
    if (verdict.effect === 'require_approval') this.#checkApproved(caller, call);
    audit.record(caller.name, 'tool.called', call.tool, { session: caller.sessionId });
    return verdict;
  }

  /** Asks a person about a held call, unless that has been done. */
  askFor(caller: Caller, { call }: ApprovalNeeded): Request {
    const { requests } = this.#parts;
    const body = {
      operation: call.tool,
      context: JSON.stringify(call.arguments, shortened, 2),
      reasoning: `${caller.name} wants to make this call, and a tool access rule requires approval for it.`,
    };
    return (
      requests.forCall(caller.sessionId, hashOf(call)) ??
      requests.requestApproval(caller, body, DAY / 1000, hashOf(call))
    );
  }

  #checkApproved(caller: Caller, call: ToolCall): void {
    const approval = this.#parts.requests.forCall(caller.sessionId, hashOf(call));
    if (!approval || approval.status === 'pending') throw new ApprovalNeeded(call);
    if (approval.status !== 'approved') {
      throw new Failure('approval_not_granted', `The approval for this call to ${call.tool} was ${approval.status}.`);
    }
    // A run's journal keeps it from repeating a call. An agent has none, so its approval is used up.
    if (!caller.runId) this.#parts.requests.forgetCall(approval.id);
  }
}

function hashOf(call: ToolCall): string {
  return sha256(JSON.stringify(call));
}

function shortened(_key: string, value: unknown): unknown {
  return typeof value === 'string' && value.length > 500
    ? `${value.slice(0, 500)}… (${value.length} characters)`
    : value;
}
