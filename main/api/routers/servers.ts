import { z } from 'zod';
import type { Engine } from '../../engine.ts';
import { addressSchema, type Server, serverNameSchema, type ToolSpec } from '../../tools/servers.ts';
import { administrator, anyone, router } from '../procedures.ts';

export interface ServerView {
  name: string;
  bundled: boolean;
  command?: string[];
  url?: string;
  /** Which secrets are set. Their values never come back. */
  secrets: string[];
  tools: ToolSpec[];
}

const byName = z.object({ name: serverNameSchema });

function serverView({ servers }: Engine, server: Server): ServerView {
  const { id: name, address, tools } = server;
  if (servers.isBundled(server)) return { name, bundled: true, secrets: [], tools };
  const hidden = servers.secretsOf(server);
  if ('url' in address)
    return {
      name,
      bundled: false,
      url: hidden.hide(new URL(address.url).href),
      secrets: address.token ? ['token'] : [],
      tools,
    };
  return {
    name,
    bundled: false,
    command: hidden.hideIn([address.command, ...address.args]),
    secrets: Object.keys(address.env),
    tools,
  };
}

export const servers = router({
  list: anyone.query(({ ctx: { engine } }) => engine.servers.list().map((server) => serverView(engine, server))),

  add: administrator
    .input(byName.extend({ address: addressSchema }))
    .mutation(async ({ ctx: { engine, actor }, input }) => {
      const server = await engine.connections.register(input.name, input.address, actor);
      void engine.outbox.deliver();
      return serverView(engine, server);
    }),

  /** Connects, refreshes its tools, and sends what was waiting for it. Fails with the reason if it cannot be reached. */
  check: anyone.input(byName).mutation(async ({ ctx: { engine }, input: { name } }) => {
    await engine.connections.refreshTools(name);
    await engine.outbox.deliver();
    return serverView(engine, engine.servers.get(name));
  }),

  remove: administrator.input(byName).mutation(async ({ ctx: { engine, actor }, input: { name } }) => {
    engine.servers.remove(name, actor);
    await engine.connections.disconnect(name);
  }),
});
