import type { Server, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Engine, type EngineOptions } from '../engine.ts';
import { Access } from './access.ts';
import type { Guests } from './guests.ts';
import { createHttpApp } from './http.ts';

export interface Served {
  readonly engine: Engine;
  access: Access;
  keepTime(): Promise<void>;
  close(): Promise<void>;
}

/**
 * Answers a server's requests with an engine, which a restore replaces while the lock, the address and who is signed in
 * all stay. Requests that come in meanwhile wait for the new one.
 */
export async function serveEngine(server: Server, guests: Guests, options: EngineOptions): Promise<Served> {
  const streams = new Set<ServerResponse>();
  let keepsTime = false;
  let engine = await Engine.open({ ...options, reopen });
  const access = new Access(engine.clock);
  let app = Promise.resolve(createHttpApp(engine, access, guests));

  async function reopen(): Promise<void> {
    app = app.then(async () => {
      // They listen to the old engine. Their clients connect again by themselves.
      for (const stream of streams) stream.destroy();
      await engine.close();
      engine = await Engine.open({ ...options, reopen });
      if (keepsTime) await engine.keepTime();
      return createHttpApp(engine, access, guests);
    });
    await app;
  }

  server.on('request', ({ method, headers }, response) => {
    if (method !== 'GET' || headers.accept !== 'text/event-stream') return;
    streams.add(response.once('close', () => streams.delete(response)));
  });
  server.on(
    'request',
    getRequestListener(async (request, bindings) => (await app).fetch(request, bindings), {
      overrideGlobalObjects: false,
    }),
  );
  return {
    get engine() {
      return engine;
    },
    access,
    keepTime() {
      keepsTime = true;
      return engine.keepTime();
    },
    async close() {
      await Promise.allSettled([app]);
      await engine.close();
    },
  };
}
