import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { type Attachment, attach } from '../../main/api/attach.ts';
import { shippedFile } from '../../main/base/package.ts';
import { warehouseIn } from '../support/warehouse.ts';
import { type Site, siteIn } from '../support/workstation.ts';

/** `shiftscribe serve` on a scratch folder, and a page that shows it. */
export class App {
  readonly folder = mkdtempSync(join(tmpdir(), 'shiftscribe-e2e-'));
  readonly dataFolder: string;
  readonly warehouse = warehouseIn(join(this.folder, 'warehouse'));
  /** For the engine. Set it before `open`. */
  readonly env: Record<string, string> = {};
  /** An empty data folder is offered the first run. It is skipped unless this is set before `open`. */
  showsFirstRun = false;
  /** From `stop` until the page has loaded again, its requests are expected to fail. */
  isDown = false;
  readonly #page: Page;
  #server?: ChildProcess;
  #guest?: Attachment;

  /** A data folder that is given is served as it is, and outlives `remove`. */
  constructor(page: Page, dataFolder?: string) {
    this.dataFolder = dataFolder ?? join(this.folder, 'data');
    this.#page = page;
  }

  /** Fills the data folder before `open`, with the fake analyst and a clock that starts `ago` milliseconds back. */
  async seed<T>(fill: (site: Site) => Promise<T> | T, { ago = 0 } = {}): Promise<T> {
    const site = await siteIn(this.folder, Date.now() - ago);
    try {
      return await fill(site);
    } finally {
      await site.engine.close();
    }
  }

  /** The running engine's API, as the command line calls it. */
  get api() {
    return this.#guest!.api;
  }

  /** Starts the engine if it is not running, and loads a route afresh. */
  async open(route = '/') {
    if (!this.#server) await this.#start();
    await this.#page.goto(`${await this.api.app.signInUrl.mutate()}#${route}`);
    this.isDown = false;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const server = this.#server;
    this.isDown = true;
    this.#server = undefined;
    await this.#guest?.detach();
    if (server?.kill(signal)) await once(server, 'exit');
  }

  /** Kills the engine, starts it again, and returns to the same route. */
  async restart() {
    await this.stop('SIGKILL');
    await this.open(new URL(this.#page.url()).hash.slice(1));
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #start() {
    const command = [shippedFile('main/launcher/shiftscribe.js'), 'serve', '--json', '--data', this.dataFolder];
    const server = spawn(process.execPath, command, { env: { ...process.env, ...this.env } });
    this.#server = server;
    let said = '';
    server.stderr.on('data', (chunk) => (said += chunk));
    await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    if (server.exitCode !== null) throw new Error(`The engine did not start: ${said}`);
    this.#guest = await attach({ dataFolder: this.dataFolder });
    if (!this.showsFirstRun) await this.api.firstRun.end.mutate();
  }
}
