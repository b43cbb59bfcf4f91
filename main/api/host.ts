import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { errorCode, Failure } from '../base/failure.ts';
import { VERSION } from '../base/package.ts';
import type { Engine, EngineOptions } from '../engine.ts';
import { type Address, addressFile, lastPort, rememberPort } from './address.ts';
import { Guests } from './guests.ts';
import { type Served, serveEngine } from './served.ts';

export interface HostOptions extends EngineOptions {
  /** A host that stays keeps the schedules. One that does not fires none, and finishes what was started before it stops. */
  stays?: boolean;
  /** Left out, a host that stays tries its last port first, so that agents find it again. */
  port?: number;
}

export interface Host {
  /** A restore puts another in its place. */
  readonly engine: Engine;
  address: Address;
  /** Stops at once. Unfinished runs go on in the next engine. */
  stop(): Promise<void>;
  /** Stops once every guest has left, and all work is done or a successor is there to take it over. */
  finish(): Promise<void>;
  /** Resolves when a host that is to stay is waiting for the data folder. */
  successor: Promise<unknown>;
}

/** How long guests get for the calls that they have begun, when the host stops. */
const GRACE = 500;

/** Runs the engine and serves it on 127.0.0.1. The caller holds the data folder's lock, and `unlock` gives it up. */
export async function hostEngine({ stays = false, port, ...options }: HostOptions, unlock: () => void): Promise<Host> {
  const file = addressFile(options.dataFolder);
  const server = createServer({ requestTimeout: 0 });
  const guests = new Guests();
  let opened: Served | undefined;
  let stopping: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    guests.close();
    rmSync(file, { force: true });
    await Promise.race([guests.gone(), setTimeout(GRACE, undefined, { ref: false })]);
    server.close().closeAllConnections();
    await opened?.close();
    unlock();
  };

  try {
    rmSync(file, { force: true });
    const served = (opened = await serveEngine(server, guests, options));
    const { access } = served;
    const usual = stays ? await lastPort(options.dataFolder) : 0;
    const bound = await (port ? listen(server, port) : listen(server, usual).catch(() => listen(server, 0)));
    if (stays && bound !== usual) {
      await rememberPort(options.dataFolder, bound).catch((error) =>
        served.engine.log.error('The port was not saved', error),
      );
    }
    const address = { url: `http://127.0.0.1:${bound}`, token: access.token, version: VERSION, stays };
    writeFileSync(file, JSON.stringify(address), { mode: 0o600 });
    if (stays) await served.keepTime();
    return {
      get engine() {
        return served.engine;
      },
      address,
      stop: () => (stopping ??= stop()),
      successor: guests.successor,
      async finish() {
        let isRelieved = false;
        const relieved = guests.successor.then(() => (isRelieved = true));
        while (!guests.isEmpty || (served.engine.isBusy && !isRelieved)) {
          await Promise.all([guests.gone(), Promise.race([served.engine.idle(), relieved])]);
        }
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

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
