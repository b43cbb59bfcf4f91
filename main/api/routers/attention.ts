import { z } from 'zod';
import { Failure } from '../../base/failure.ts';
import type { Engine } from '../../engine.ts';
import { maskEdit } from '../../findings/mask-edit.ts';
import { argumentProblem } from '../../tools/arguments.ts';
import { attentionEntries } from '../attention-entries.ts';
import { decisionHistory } from '../decision-history.ts';
import { anyone, byId, reviewer, router } from '../procedures.ts';

type Arguments = Record<string, unknown>;

const toolArguments = z.record(z.string(), z.unknown());
const rows = z.array(z.string()).optional();

/** The run that a decision concerns, for a caller that wants to follow it. */
function runOf({ requests, outbox, runs }: Engine, id: string): { run_id: string | null } {
  return { run_id: runs.find(id)?.id ?? requests.get(outbox.find(id)?.request_id ?? id).run_id };
}

/** The arguments that an approval is bound to after a reviewer's edit: masked, and checked against the tool's schema. */
async function checkedEdit({ requests, servers, analyst }: Engine, id: string, edited: Arguments): Promise<Arguments> {
  const request = requests.get(id);
  const call = request.type === 'approval' ? request.body.call : undefined;
  const spec = call && servers.tool(call.tool);
  if (!spec) throw new Failure('invalid_request', 'This approval has no arguments to edit.');
  const masked = await maskEdit(analyst, spec, call.arguments, edited);
  const problem = argumentProblem(spec, masked);
  if (problem) throw new Failure('invalid_request', problem);
  return masked;
}

/** An entry's `id` names a request, a delivery or a failed run. Each verb does what it plainly means for that entry. */
export const attention = router({
  list: anyone.query(({ ctx }) => attentionEntries(ctx.engine)),

  history: anyone
    .input(z.object({ limit: z.int().min(1).max(200).default(50), cursor: z.int().nullish() }))
    .query(({ ctx, input }) => decisionHistory(ctx.engine, input)),

  /** Does nothing but refuse. The window holds a decision back for undoing, and asks for a PIN before that. */
  mayDecide: reviewer.mutation(() => true),

  answer: reviewer
    .input(byId.extend({ text: z.string().optional(), accept: rows, dismiss: rows }))
    .mutation(({ ctx: { engine, actor }, input: { id, ...reply } }) => {
      engine.requests.answer(id, reply, actor);
      return runOf(engine, id);
    }),

  /** What `approve` would send for these edited arguments. It stores nothing. */
  previewEdit: reviewer
    .input(byId.extend({ arguments: toolArguments }))
    .mutation(({ ctx, input }) => checkedEdit(ctx.engine, input.id, input.arguments)),

  /** Approves a request, with edited arguments if given; or sends a held delivery (again). */
  approve: reviewer
    .input(byId.extend({ arguments: toolArguments.optional() }))
    .mutation(async ({ ctx: { engine, actor }, input: { id, arguments: typed } }) => {
      const edited = typed && (await checkedEdit(engine, id, typed));
      if (engine.outbox.find(id)) engine.outbox.confirm(id, actor);
      else engine.requests.approve(id, actor, edited);
      return runOf(engine, id);
    }),

  /** Denies a request, or withdraws a delivery. */
  deny: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    if (engine.outbox.find(id)) engine.outbox.withdraw(id, actor);
    else engine.requests.decline(id, actor);
    return runOf(engine, id);
  }),

  raiseAgain: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.requests.raiseAgain(id, actor);
    return runOf(engine, id);
  }),

  /** Takes out an expired request, a failed run, or an unanswered delivery that turned out to have arrived. */
  clear: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    if (engine.outbox.find(id)) engine.outbox.markArrived(id, actor);
    else if (engine.runs.find(id)) engine.runner.clear(id, actor);
    else engine.requests.clear(id, actor);
    return runOf(engine, id);
  }),
});
