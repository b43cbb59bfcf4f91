import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export const hasPulseAudio = ['pulseaudio', 'pactl', 'paplay'].every((name) => !spawnSync(name, ['--version']).error);

/**
 * A private sound server for one test. Its only microphone is the monitor of a null sink, which hears what is played.
 * A process uses it by having `env` in its environment. Tests pass vitest's `onTestFinished`.
 */
export async function startPulseAudio(onFinished: (cleanUp: () => Promise<void>) => void) {
  const folder = mkdtempSync(join(tmpdir(), 'pulse-'));
  const socket = join(folder, 'socket');
  const env = { PULSE_SERVER: `unix:${socket}`, PULSE_COOKIE: join(folder, 'cookie') };
  const options = { env: { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, ...env } };
  const protocol = `module-native-protocol-unix socket=${socket} auth-anonymous=1`;
  const flags = ['-n', '--daemonize=no', '--exit-idle-time=-1', '--use-pid-file=no', '--load', protocol];
  const server = spawn('pulseaudio', flags, { ...options, stdio: 'ignore' });
  const exited = once(server, 'exit');
  onFinished(async () => {
    server.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true, force: true });
  });
  while (!existsSync(socket) && server.exitCode === null) await sleep(20);

  const control = (...args: string[]) => execFileSync('pactl', args, options);
  // With rewinds, an idle null sink works two seconds ahead, and its monitor delivers in bursts of that length.
  const plugIn = () =>
    control(
      'load-module',
      'module-null-sink',
      'sink_name=floor',
      'norewinds=1',
      'sink_properties=device.description=Floor',
    );
  plugIn();
  return {
    env,
    plugIn,
    unplug: () => control('unload-module', 'module-null-sink'),
    /** Resolves when the file has been played, in real time. */
    play: (file: string) => promisify(execFile)('paplay', ['--device=floor', file], options),
  };
}
