import { z } from 'zod';
import { agentNameSchema, permissionsSchema } from '../../agents/agents.ts';
import { AgentSession } from '../../agents/session.ts';
import { SELF } from '../../base/package.ts';
import { BUILT_IN_NAMES } from '../../tools/built-in/index.ts';
import { lastPort } from '../address.ts';
import { administrator, anyone, router } from '../procedures.ts';

const byName = z.object({ name: agentNameSchema });
const withPermissions = byName.extend(permissionsSchema.shape);

const asAgent = anyone
  .input(z.object({ token: z.string() }))
  .use(({ ctx, input, next }) => next({ ctx: { session: new AgentSession(ctx.engine, input.token) } }));

const byLink = z.object({ link: z.string() });

export const agents = router({
  list: anyone.query(({ ctx }) => ctx.engine.agents.list()),

  /** What can be on an agent's list. */
  tools: anyone.query(({ ctx: { engine } }) =>
    BUILT_IN_NAMES.map((name) => ({ name, description: engine.gateway.builtIns[name].description })),
  ),

  /** What goes in an MCP client's settings, besides the token. `url` is null until the app has run once. */
  connection: anyone.query(async ({ ctx: { engine } }) => {
    const port = await lastPort(engine.dataFolder);
    const stdio = { ...SELF, args: [...SELF.args, 'mcp', '--data', engine.dataFolder] };
    return { url: port ? `http://127.0.0.1:${port}/mcp` : null, stdio };
  }),

  /** The token comes back from this and from `renew`, and never again. */
  add: administrator
    .input(withPermissions)
    .mutation(({ ctx, input }) => ctx.engine.agents.add(input.name, input, ctx.actor)),

  edit: administrator
    .input(withPermissions)
    .mutation(({ ctx, input }) => ctx.engine.agents.edit(input.name, input, ctx.actor)),

  renew: administrator.input(byName).mutation(({ ctx, input }) => ctx.engine.agents.renew(input.name, ctx.actor)),

  revoke: administrator.input(byName).mutation(({ ctx, input }) => ctx.engine.agents.revoke(input.name, ctx.actor)),

  /** How `shiftscribe mcp` reaches whichever engine has the data folder. */
  session: {
    tools: asAgent.query(({ ctx }) => ctx.session.tools()),
    call: asAgent
      .input(z.object({ name: z.string(), args: z.record(z.string(), z.unknown()) }))
      .mutation(({ ctx, input }) => ctx.session.call(input.name, input.args)),
    follow: asAgent.input(byLink).query(({ ctx, input }) => ctx.session.follow(input.link)),
    resources: asAgent.query(({ ctx }) => ctx.session.resources()),
    read: asAgent.input(byLink).query(({ ctx, input }) => ctx.session.read(input.link)),
  },
});
