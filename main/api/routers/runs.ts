import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { hasWindows } from '../../flows/definition.ts';
import { requestEntry } from '../attention-entries.ts';
import { anyone, byId, reviewer, router } from '../procedures.ts';
import { runView } from '../views.ts';

export const runs = router({
  /** Newest first. `cursor` is the last `run_id` of the previous page. */
  list: anyone
    .input(
      z.object({
        flow: z.string().optional(),
        cursor: z.string().optional(),
        limit: z.int().min(1).max(500).default(50),
        with_steps: z.boolean().default(false),
      }),
    )
    .query(({ ctx: { engine }, input: { flow, cursor, limit, with_steps } }) => {
      const flowId = flow && engine.flows.get(flow).id;
      return engine.runs
        .list({ flowId, before: cursor, limit })
        .map((run) => ({ ...runView(engine, run), ...(with_steps && { steps: engine.runs.steps(run.id) }) }));
    }),

  running: anyone.query(({ ctx: { engine } }) => engine.runs.inState('running').map((run) => runView(engine, run))),

  show: anyone.input(byId).query(({ ctx: { engine }, input: { id } }) => ({
    ...runView(engine, engine.runs.get(id)),
    steps: engine.runs.steps(id),
    requests: engine.requests.ofSession(id).map((request) => requestEntry(engine, request)),
    notes: engine.notes.receivedBy(id),
    workspace: engine.runner.workspace(id),
  })),

  /** Answers as soon as the run has ended or parked, and otherwise after half a second, with its progress. */
  follow: anyone.input(byId).query(async ({ ctx: { engine }, input: { id } }) => {
    await Promise.race([engine.runner.settled(id), setTimeout(500, undefined, { ref: false })]);
    return runView(engine, engine.runs.get(id));
  }),

  start: reviewer
    .input(z.object({ flow: z.string(), payload: z.record(z.string(), z.unknown()).default({}) }))
    .mutation(({ ctx: { engine, actor, via }, input: { flow: slug, payload } }) => {
      const flow = engine.flows.get(slug);
      const run = engine.runner.start(flow, { type: via, payload }, actor);
      // Where the app is never left running, this is what takes up a crashed run's window and a waiting action.
      if (hasWindows(flow.definition)) engine.runner.resumeInterrupted(flow.id);
      void engine.outbox.deliver();
      return runView(engine, run);
    }),

  retry: anyone.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.runner.retry(id, actor);
    return runView(engine, engine.runs.get(id));
  }),

  cancel: reviewer.input(byId).mutation(({ ctx: { engine, actor }, input: { id } }) => {
    engine.runner.cancel(id, actor);
    return runView(engine, engine.runs.get(id));
  }),
});
