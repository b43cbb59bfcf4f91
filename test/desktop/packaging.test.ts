import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { shippedFile } from '../../main/base/package.ts';
import { ensureModels } from '../support/models.ts';
import { scratchFolder } from '../support/site.ts';

const env = { ...process.env, SHIFTSCRIBE_SPEECH_MODEL: 'whisper-tiny' };
const run = (command: string, args: string[], cwd = shippedFile()) => promisify(execFile)(command, args, { cwd, env });

/** Where Electron's binary keeps its fuses: a marker, a version, a count, and one digit for each. */
const FUSE_WIRE = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09';

/** Transcribes and evaluates the sample, outside the checkout. */
async function expectDemoWorks(entry: string, folder: string) {
  await ensureModels('whisper-tiny', 'minilm');
  const { stdout } = await run(
    process.execPath,
    [entry, 'demo', '--no-window', '--json', '--data', join(folder, 'data')],
    folder,
  );
  expect(JSON.parse(stdout)[0].items).toContainEqual(expect.objectContaining({ severity: 'high' }));
}

test.runIf(process.platform === 'linux')(
  'the package from npm pack works where it is installed',
  { timeout: 600_000 },
  async () => {
    const folder = scratchFolder();
    await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
    await run(
      'npm',
      ['install', '--global', '--ignore-scripts', '--prefix', folder, join(folder, readdirSync(folder)[0]!)],
      folder,
    );
    await expectDemoWorks(join(folder, 'bin/shiftscribe'), folder);
    expect(readdirSync(join(folder, 'lib/node_modules/shiftscribe/dist/renderer'))).toContain('index.html');
  },
);

test.runIf(process.platform === 'linux')(
  "the desktop build's files work, and its fuses are set",
  { timeout: 600_000 },
  async () => {
    const folder = scratchFolder();
    // A placeholder for Electron, so that nothing is downloaded.
    mkdirSync(join(folder, 'electron/resources'), { recursive: true });
    writeFileSync(join(folder, 'electron/electron'), `${FUSE_WIRE}101100011`);
    const settings = [`-c.electronDist=${join(folder, 'electron')}`, `-c.directories.output=${folder}`];
    await run(shippedFile('node_modules/.bin/electron-builder'), ['--linux', 'dir', ...settings]);
    const unpacked = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('unpacked'))!,
    );
    expect(readFileSync(join(unpacked, 'shiftscribe'), 'utf8')).toBe(`${FUSE_WIRE}110000001`);
    expect(readdirSync(join(unpacked, 'resources/app/dist'))).toEqual(
      expect.arrayContaining(['desktop.js', 'preload.cjs', 'renderer']),
    );
    await expectDemoWorks(join(unpacked, 'resources/app/dist/cli.js'), folder);
  },
);
