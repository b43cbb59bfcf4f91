// Plain JavaScript with no dependencies: this runs on an old Node, before anything is installed or built.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const BUILDS = [
  { sources: ['main', 'preload'], stamp: 'dist/.built', command: 'rolldown --config --logLevel warn' },
  { sources: ['renderer'], stamp: 'dist/renderer/.built', command: 'vite build --logLevel warn' },
];

/**
 * Runs a shell command in the project, with this Node and the project's tools first on the PATH. Exits if it fails.
 * @param {string} command
 * @param {import('node:child_process').StdioOptions} stdio stdout is kept for the product's own output by default
 */
export function shell(command, stdio = ['ignore', 2, 2]) {
  const PATH = [dirname(process.execPath), join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, ONNXRUNTIME_NODE_INSTALL: 'skip' };
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio });
  if (status !== 0) process.exit(status ?? 1);
}

/** Resolves if this Node is new enough. Otherwise the same command runs on conda-forge's Node, and this process ends with it. */
export async function ensureNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 18)) return;
  const child = spawn(condaNode(), process.argv.slice(1), { stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
  process.exit(await new Promise((resolve) => child.on('exit', (code) => resolve(code ?? 1))));
}

function condaNode() {
  const prefix = join(homedir(), '.cache', 'shiftscribe', 'node-24');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  if (existsSync(node)) return node;
  console.error(`Shiftscribe needs Node.js 22.18 or newer, and this is ${process.version}. Trying micromamba.`);
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=24'];
  if (spawnSync('micromamba', create, { stdio: ['ignore', 2, 2] }).status === 0) return node;
  console.error('That did not work. Install Node.js 24 from https://nodejs.org, then run this again.');
  return process.exit(1);
}

export function ensureDependencies() {
  if (modified('node_modules/.package-lock.json') < modified('package-lock.json'))
    shell('npm ci --ignore-scripts --include=dev');
}

/** In a checkout, rebuilds whatever is older than its sources. An installed package has no sources and comes built. */
export function ensureBuilt() {
  if (!existsSync(join(root, 'rolldown.config.ts'))) return;
  for (const { sources, stamp, command } of BUILDS) {
    if (modified(stamp) >= Math.max(...sources.map(newestIn))) continue;
    shell(command, ['ignore', 'ignore', 2]);
    mkdirSync(dirname(join(root, stamp)), { recursive: true });
    writeFileSync(join(root, stamp), '');
  }
}

/** @param {string} path */
function modified(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @param {string} folder */
function newestIn(folder) {
  if (!existsSync(join(root, folder))) return 0;
  const files = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' });
  return Math.max(...files.map((file) => modified(join(folder, file))));
}
