import type { z } from 'zod';
import type { Approval, Request, ToolCall } from '../attention/request.ts';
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

type Arguments = ToolCall['arguments'];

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

export class ApprovalRefused extends Failure {
  readonly requestId: string;

  constructor({ id, status, body }: Approval) {
    super('approval_not_granted', `The approval for this call to ${body.operation} was ${status}.`);
    this.requestId = id;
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
  readonly builtIns: BuiltIns;
  readonly #parts: GatewayParts;

  constructor(parts: GatewayParts) {
    this.#parts = parts;
    this.builtIns = parts.builtIns;
  }

  /** Built-in tools are synchronous, so that a journal step can commit together with what they write. */
  call<Name extends BuiltInName>(
    caller: Caller,
    name: Name,
    given: z.input<BuiltIns[Name]['input']>,
    options: ProgramOptions = {},
  ): ReturnType<BuiltIns[Name]['run']> {
    const tool: BuiltIn<z.ZodType<Arguments>, unknown> = this.builtIns[name];
    checkListed(caller, name);
    // Rules judge the arguments as the tool will see them, so that no default or spelling slips past a condition.
    const args = checked(tool.input, given);
    return this.#parts.db.transaction(() => {
      const toApprove = (): Arguments | null => (tool.toApprove ? tool.toApprove(args, caller) : args);
      const verdict = this.#admit(caller, { tool: name, arguments: args }, toApprove);
      return tool.run(args, { ...options, caller, verdict }) as ReturnType<BuiltIns[Name]['run']>;
    });
  }

  /** Whether a person's approval is all that this call could need. */
  permits(caller: Caller, call: ToolCall): boolean {
    return caller.tools.includes(call.tool) && this.#parts.rules.verdict(call).effect !== 'deny';
  }

  /** Throws unless this call to a server's tool may go ahead now. */
  authorize(caller: Caller, call: ToolCall): void {
    checkListed(caller, call.tool);
    this.#admit(caller, call, () => call.arguments);
  }

  /** Asks a person about a held call, unless that has been done. */
  askFor(caller: Caller, { call }: ApprovalNeeded): Request {
    const { requests } = this.#parts;
    const body = {
      operation: call.tool,
      context: JSON.stringify(call.arguments, null, 2),
      reasoning: `${caller.name} wants to make this call, and a tool access rule requires approval for it.`,
    };
    const hash = hashOfCall(call);
    return requests.forCall(caller.sessionId, hash) ?? requests.requestApproval(caller, body, DAY / 1000, hash);
  }

  /** So that retrying a run that failed for want of an approval asks again. */
  forgetRefusals(sessionId: string): void {
    const { requests } = this.#parts;
    for (const { id, status } of requests.ofSession(sessionId)) {
      if (status === 'declined' || status === 'expired') requests.forgetCall(id);
    }
  }

  #admit(caller: Caller, call: ToolCall, toApprove: () => Arguments | null): Verdict {
    const { rules, audit } = this.#parts;
    const verdict = rules.verdict(call);
    if (verdict.effect === 'deny')
      throw new Failure('tool_denied', `A tool access rule denies this call to ${call.tool}.`);
    const held = verdict.effect === 'require_approval' && toApprove();
    if (held) this.#checkApproved(caller, { tool: call.tool, arguments: held });
    audit.record(caller.name, 'tool.called', call.tool, { session: caller.sessionId });
    return verdict;
  }

  #checkApproved(caller: Caller, call: ToolCall): void {
    const approval = this.#parts.requests.forCall(caller.sessionId, hashOfCall(call));
    if (!approval || approval.status === 'pending') throw new ApprovalNeeded(call);
    if (approval.status !== 'approved') throw new ApprovalRefused(approval);
    // A run's journal keeps it from repeating a call. An agent has none, so its approval is used up.
    if (!caller.runId) this.#parts.requests.forgetCall(approval.id);
  }
}

/** The same whatever the order of the keys. */
export function hashOfCall(call: ToolCall): string {
  const sorted = (_key: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return sha256(JSON.stringify(call, sorted));
}

function checkListed(caller: Caller, tool: string): void {
  if (caller.tools.includes(tool)) return;
  throw new Failure('tool_not_allowed', `${tool} is not on the tool list of ${caller.name}. Add it there.`);
}
