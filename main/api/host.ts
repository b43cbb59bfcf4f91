import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { errorCode, Failure } from '../base/failure.ts';
import { VERSION } from '../base/package.ts';
import { Engine, type EngineOptions } from '../engine.ts';
import { Access } from './access.ts';
import { type Address, addressFile } from './address.ts';
import { Guests } from './guests.ts';
import { createHttpApp } from './http.ts';

export interface HostOptions extends EngineOptions {
  /** A host that stays keeps the schedules. One that does not fires none, and finishes what was started before it stops. */
  stays?: boolean;
  port?: number;
}

export interface Host {
  engine: Engine;
  address: Address;
  /** Stops at once. Unfinished runs go on in the next engine. */
  stop(): Promise<void>;
  /** Stops once every guest has left and all work is done. */
  finish(): Promise<void>;
}

/** Runs the engine and serves it on 127.0.0.1. The caller holds the data folder's lock, and `unlock` gives it up. */
export async function hostEngine(
  { stays = false, port = 0, ...options }: HostOptions,
  unlock: () => void,
): Promise<Host> {
  const file = addressFile(options.dataFolder);
  const server = createServer({ requestTimeout: 0 });
  const guests = new Guests();
  let opened: Engine | undefined;
  let stopping: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    guests.close();
    rmSync(file, { force: true });
    server.close().closeAllConnections();
    await opened?.close();
    unlock();
  };

  try {
    rmSync(file, { force: true });
    const engine = (opened = await Engine.open(options));
    const access = new Access(engine.clock);
    server.on(
      'request',
      getRequestListener(createHttpApp(engine, access, guests).fetch, { overrideGlobalObjects: false }),
    );
    await once(server.listen(port, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const address = { url, token: access.token, version: VERSION, stays };
    writeFileSync(file, JSON.stringify(address), { mode: 0o600 });
    if (stays) await engine.keepTime();
    return {
      engine,
      address,
      stop: () => (stopping ??= stop()),
      async finish() {
        while (!guests.isEmpty || engine.isBusy) await Promise.all([guests.gone(), engine.idle()]);
        await (stopping ??= stop());
      },
    };
  } catch (error) {
    await stop();
    throw errorCode(error) === 'EADDRINUSE'
      ? new Failure('port_in_use', `Port ${port} is in use. Choose another one.`)
      : error;
  }
}
