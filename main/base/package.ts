import { findPackageJSON } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };

// ONNX Runtime reports its use to Microsoft unless the process's environment forbids it. A worker thread has only a
// copy of the environment, so this stands here, in the module that every starter of a worker loads first.
process.env.ORT_DISABLE_TELEMETRY = '1';

export const VERSION: string = manifest.version;

const root = dirname(findPackageJSON(import.meta.url) ?? '');

/** `.ts` under the unit tests, where Node runs the source; `.js` in dist/, where every file lies in one folder. */
const extension = extname(import.meta.url);

/** A file that ships with the product, by its path from the project's root. It must be in package.json's `files`. */
export function shippedFile(...path: string[]): string {
  return join(root, ...path);
}

/** The entry of a thread or child process: `NAME.worker.ts` beside the calling module. */
export function workerFile(callerUrl: string, name: string): string {
  return fileURLToPath(new URL(`${name}.worker${extension}`, callerUrl));
}

/** How to run `shiftscribe` as a child process, from Node or from Electron. */
export const SELF = {
  command: process.execPath,
  args: [shippedFile(extension === '.ts' ? 'main/cli/main.ts' : 'dist/cli.js')],
  env: { ELECTRON_RUN_AS_NODE: '1' },
};
