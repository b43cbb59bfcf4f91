import type { z } from 'zod';
import type { ToolCall } from '../../attention/request.ts';
import type { Caller } from '../caller.ts';
import type { Verdict } from '../rules.ts';

/** What only our own programs may add to a call. It is not part of any tool's schema, so no agent can send it. */
export interface ProgramOptions {
  /** `ask_user`: the answer becomes this input of the run. Such a question never expires. */
  input?: { field: string; maxLength: number };
  /** `ask_user`: the rows are added to the caller's pending question with the same words, if it has one. */
  addsRows?: boolean;
  /** `request_approval`: the call that approving sends. */
  call?: ToolCall;
}

export interface ToolContext extends ProgramOptions {
  caller: Caller;
  verdict: Verdict;
}

export interface BuiltIn<Input extends z.ZodType, Output> {
  description: string;
  input: Input;
  /** What a rule's approval shows and binds to, where that is not all of the arguments. Null if the tool asks a person itself. */
  toApprove?(args: z.output<Input>, caller: Caller): ToolCall['arguments'] | null;
  run(args: z.output<Input>, context: ToolContext): Output;
}

export function builtIn<Input extends z.ZodType, Output>(tool: BuiltIn<Input, Output>): BuiltIn<Input, Output> {
  return tool;
}
