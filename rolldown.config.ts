import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'rolldown';
import license from 'rollup-plugin-license';
import manifest from './package.json' with { type: 'json' };

/** `dependencies` are native or WebAssembly and load from node_modules; `devDependencies` are bundled, for start-up speed. */
const external = [...Object.keys(manifest.dependencies), 'electron'].map((name) => new RegExp(`^${name}(/|$)`));
const workers = Object.fromEntries(globSync('main/**/*.worker.ts').map((file) => [basename(file, '.ts'), file]));

export default defineConfig([
  {
    input: { cli: 'main/cli/main.ts', desktop: 'main/desktop/main.ts', ...workers },
    platform: 'node',
    external,
    plugins: [license({ thirdParty: { multipleVersions: true, output: 'dist/LICENSES.txt' } })],
    output: { dir: 'dist', format: 'esm' },
  },
  // A sandboxed preload cannot be an ES module.
  { input: 'preload/preload.ts', external, output: { file: 'dist/preload.cjs', format: 'cjs' } },
]);
