import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const BIN = join(import.meta.dirname, '../../main/launcher/shiftscribe.js');

/** The installed command, as a user runs it, on one data folder. */
export function commandLine(dataFolder: string, env: Record<string, string> = {}) {
  const start = (...words: string[]) =>
    spawn(process.execPath, [BIN, '--data', dataFolder, ...words], {
      env: { ...process.env, SHIFTSCRIBE_SPEECH_MODEL: 'whisper-tiny', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  const run = async (...words: string[]) => {
    const child = start(...words);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, stdout, stderr };
  };
  const json = async (...words: string[]) => {
    const { code, stdout } = await run('--json', ...words);
    return { code, value: JSON.parse(stdout) };
  };
  return { start, run, json };
}
