import { defineConfig } from '@playwright/test';

// Needs Electron's binary and a display: `npx playwright test --config test/desktop`, after a build.
export default defineConfig({ testMatch: 'window.spec.ts', timeout: 600_000, outputDir: '../../test-results' });
