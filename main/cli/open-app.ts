import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { attach } from '../api/attach.ts';
import { shippedFile } from '../base/package.ts';
import type { Terminal } from './terminal.ts';

/** Serves until it is told to stop. If the app is already running, it only prints a way in. */
export async function serve(terminal: Terminal, port?: number): Promise<void> {
  const attachment = await attach({ dataFolder: terminal.dataFolder, stays: true, port });
  const stopped = attachment.host && Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  terminal.print({ url: await attachment.api.app.signInUrl.mutate() }, ({ url }) => url);
  terminal.tell(
    `This address lets one browser in. ${stopped ? 'Press Ctrl-C to stop.' : 'Shiftscribe was already running.'}`,
  );
  await stopped;
  await attachment.detach();
}

export async function openApp(terminal: Terminal): Promise<void> {
  const obstacle = await openWindow(terminal.dataFolder);
  if (!obstacle) return;
  terminal.tell(`${obstacle}, so the app is served for a browser.`);
  await serve(terminal);
}

/** Resolves when the window has been closed, or with the reason why there can be none. */
async function openWindow(dataFolder: string): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'There is no display';
  // Electron's own launcher fetches its binary on first use.
  const launcher = shippedFile('node_modules/electron/cli.js');
  if (!existsSync(launcher)) return 'Electron is not installed';
  const env = { ...process.env, SHIFTSCRIBE_DATA: dataFolder };
  const [code] = (await once(
    spawn(process.execPath, [launcher, shippedFile()], { env, stdio: 'inherit' }),
    'exit',
  )) as [number | null];
  return code ? 'Electron could not be fetched or started' : undefined;
}
