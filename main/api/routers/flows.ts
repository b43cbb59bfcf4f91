import { z } from 'zod';
import type { Timestamp } from '../../base/clock.ts';
import type { Engine } from '../../engine.ts';
import { usualArguments } from '../../findings/plan-action.ts';
import { dueTimes, isValidCron } from '../../flows/cron.ts';
import type { Definition } from '../../flows/definition.ts';
import type { Flow } from '../../flows/flows.ts';
import { splitToolName } from '../../tools/caller.ts';
import { administrator, anyone, router } from '../procedures.ts';

export type FlowView = Omit<Flow, 'definition'> &
  Definition & {
    next_times: Timestamp[];
    /** On its list, but offered by no registered server. */
    missing_tools: string[];
  };

const bySlug = z.object({ slug: z.string() });

function flowView({ servers, clock }: Engine, { definition, ...flow }: Flow): FlowView {
  const { schedule_config: schedule, tools } = definition;
  return {
    ...flow,
    ...definition,
    next_times: schedule ? dueTimes(schedule, clock(), 3) : [],
    missing_tools: tools.filter((tool) => splitToolName(tool).server && !servers.tool(tool)),
  };
}

export const flows = router({
  list: anyone.query(({ ctx: { engine } }) => engine.flows.list().map((flow) => flowView(engine, flow))),

  presets: anyone.query(({ ctx }) => ctx.engine.flows.presets),

  /** What `edit` takes. */
  definition: anyone.input(bySlug).query(({ ctx, input }) => ctx.engine.flows.get(input.slug).definition),

  /** For a schedule that is being typed. Empty if it cannot be read. */
  nextTimes: anyone
    .input(z.object({ expr: z.string().max(200), timezone: z.string() }))
    .query(({ ctx, input }) => (isValidCron(input) ? dueTimes(input, ctx.engine.clock(), 3) : [])),

  /** The names of a tool's arguments that are filled with no template. */
  usualArguments: anyone.input(z.object({ tool: z.string() })).query(({ ctx, input }) => {
    const spec = ctx.engine.servers.tool(input.tool);
    return spec ? Object.keys(usualArguments(spec)) : [];
  }),

  copy: administrator
    .input(bySlug)
    .mutation(({ ctx: { engine, actor }, input }) => flowView(engine, engine.flows.copy(input.slug, actor))),

  edit: administrator
    .input(bySlug.extend({ definition: z.unknown() }))
    .mutation(({ ctx: { engine, actor }, input }) =>
      flowView(engine, engine.flows.edit(input.slug, input.definition, actor)),
    ),

  enable: administrator
    .input(
      bySlug.extend({
        scope: z.enum(['own', 'account']).optional(),
        grantAccountScope: z.boolean().optional(),
        site: z.string().optional(),
        tools: z.array(z.string()).optional(),
      }),
    )
    .mutation(({ ctx: { engine, actor }, input: { slug, ...options } }) =>
      flowView(engine, engine.flows.enable(slug, options, actor)),
    ),

  disable: administrator
    .input(bySlug)
    .mutation(({ ctx: { engine, actor }, input }) => flowView(engine, engine.flows.disable(input.slug, actor))),

  grantAccountScope: administrator
    .input(bySlug.extend({ granted: z.boolean() }))
    .mutation(({ ctx: { engine, actor }, input }) =>
      flowView(engine, engine.flows.setAccountScopeGrant(input.slug, input.granted, actor)),
    ),
});
