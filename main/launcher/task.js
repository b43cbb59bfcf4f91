// What the npm scripts run. Each does its own set-up first, so that any of them works on a fresh clone.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from './browser.js';
import { ensureBuilt, ensureDependencies, ensureNode, root, shell } from './setup.js';

await ensureNode();
const task = process.argv[2];

if (task === 'build') {
  // npm runs this at the end of an install too, when the lock file's age says nothing.
  if (!existsSync(join(root, 'node_modules/rolldown'))) ensureDependencies();
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  ensureBuilt();
} else {
  ensureDependencies();
  if (task === 'lint') shell('oxlint && oxfmt --check', 'inherit');
  else if (task === 'format') shell('oxfmt', 'inherit');
  else if (task === 'typecheck') shell('tsc', 'inherit');
  else if (task === 'test') {
    ensureBuilt();
    shell('vitest run', 'inherit');
    if (findBrowser()) shell('playwright test', 'inherit');
    else console.log('The browser tests were skipped: install Chromium or Chrome, or set CHROMIUM to its path.');
  }
  // `start` and `demo` are commands of the product.
  else await import('./shiftscribe.js');
}
