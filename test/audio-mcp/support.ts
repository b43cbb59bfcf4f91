import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { defaultModelsFolder } from '../../main/models/store.ts';
import { scratchFolder } from '../support/scratch.ts';
import { connectAudioServer } from './client.ts';

/** 18 seconds; the words are in handover.md beside it. */
export const CLIP = 'test/fixtures/handover.ogg';
export const SAMPLE = 'main/cli/sample/shift.ogg';

export const isInstalled = (program: string) => !spawnSync(program, ['--version']).error;

/** Makes a file of this name. No argument may hold a space. */
export function ffmpeg(name: string, args: string) {
  const file = join(scratchFolder(), name);
  execFileSync('ffmpeg', ['-v', 'error', ...args.split(' ').filter(Boolean), file]);
  return file;
}

/** With whisper-tiny, until the test ends. */
export async function startServer({ spool = scratchFolder(), models = defaultModelsFolder(), env = {} } = {}) {
  const server = await connectAudioServer(spool, models, { SHIFTSCRIBE_SPEECH_MODEL: 'whisper-tiny', ...env });
  onTestFinished(() => server.client.close());
  return server;
}
