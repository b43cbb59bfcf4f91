import { defineConfig, type OxlintOverride } from 'oxlint';

/** What each folder of main/ may import besides itself and `base`. A folder that is not listed may import anything. */
const layers: Record<string, string[]> = {
  base: [],
  launcher: [],
  transcript: [],
  models: [],
  analyst: ['transcript', 'models'],
  'audio-mcp': ['transcript', 'models'],
  'ticket-mcp': [],
  db: [],
  audit: ['db'],
  people: ['db', 'audit'],
  settings: ['db', 'models'],
  artifacts: ['db', 'settings', 'transcript'],
  attention: ['db', 'audit'],
  flows: ['db', 'audit', 'attention', 'analyst'],
  tools: ['db', 'audit', 'attention', 'artifacts', 'flows', 'transcript'],
  agents: ['db', 'audit', 'attention', 'artifacts', 'flows', 'tools'],
  findings: ['db', 'attention', 'artifacts', 'flows', 'tools', 'analyst'],
  recording: ['db', 'audit', 'flows', 'tools', 'settings', 'analyst'],
  items: ['db', 'audit', 'attention', 'artifacts', 'flows', 'tools', 'findings', 'analyst', 'settings', 'transcript'],
  corrections: ['db', 'artifacts', 'flows', 'items', 'analyst', 'settings', 'transcript'],
  programs: ['attention', 'artifacts', 'flows', 'tools', 'findings', 'items', 'analyst', 'settings', 'transcript'],
  custody: ['db', 'audit', 'settings', 'artifacts', 'attention', 'flows', 'tools', 'findings', 'items', 'analyst'],
  doctor: ['custody', 'tools', 'models', 'settings'],
};

const electron = { group: ['electron'], message: 'Only main/desktop and preload import electron.' };
const bundledServers = {
  group: ['**/audio-mcp/**', '**/ticket-mcp/**'],
  message: 'The engine knows these servers only by their MCP contracts.',
};

function restrict(files: string[], patterns: object[]): OxlintOverride {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } } as OxlintOverride;
}

function layer([folder, allowed]: [string, string[]]): OxlintOverride {
  const others = [...Object.keys(layers), 'api', 'cli', 'desktop'].filter(
    (other) => ![folder, 'base', ...allowed].includes(other),
  );
  const group = [...others.map((other) => `../**/${other}/**`), '../**/engine.ts'];
  const message = `main/${folder} may import only: ${['base', ...allowed].join(', ')}.`;
  return restrict([`main/${folder}/**`], [electron, { group, message }]);
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'vitest'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: 'error',
    'import/no-cycle': 'error',
    'max-lines': ['error', { max: 300, skipBlankLines: true, skipComments: true }],
    'no-unused-vars': ['error', { ignoreRestSiblings: true }],
    // It concerns the React Compiler, which the build does not use.
    'react/incompatible-library': 'off',
    'react/no-danger': 'error',
    'react/rules-of-hooks': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-explicit-any': 'error',
    'typescript/no-misused-promises': ['error', { checksVoidReturn: false }],
  },
  overrides: [
    restrict(['main/**'], [electron, bundledServers]),
    restrict(['main/cli/main.ts'], [electron]),
    restrict(['main/desktop/**'], [bundledServers]),
    ...Object.entries(layers).map(layer),
    restrict(
      ['renderer/**'],
      [
        electron,
        { group: ['**/main/**', '!**/main/api/**'], message: 'The renderer knows the engine only through main/api.' },
        { group: ['**/main/api/**'], allowTypeImports: true, message: 'The renderer takes only types from main/api.' },
      ],
    ),
    // A tool's type is what its schema and handler infer.
    { files: ['main/tools/built-in/**'], rules: { 'typescript/explicit-function-return-type': 'off' } },
    {
      files: ['test/**', '**/*.js'],
      rules: {
        'typescript/explicit-function-return-type': 'off',
        'typescript/no-explicit-any': 'off',
        'react/rules-of-hooks': 'off',
        'vitest/require-mock-type-parameters': 'off',
      },
    },
  ],
});
