import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { App } from './app.ts';

export { expect };

/** A test that uses `app` fails on any console error, and on a serious axe finding on the screen that it ends on. */
export const test = base.extend<{ app: App }>({
  async app({ page }, use, { errors: failures }) {
    const app = new App(page);
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error.stack)));
    page.on('console', (message) => {
      const { url } = message.location();
      // Chromium logs a refused upload, which is an answer like any other.
      const isRefusal = url.includes('/api/recordings') && message.text().includes('400');
      if (message.type() === 'error' && !app.isDown && !isRefusal) errors.push(`${message.text()} (${url})`);
    });
    try {
      await use(app);
      expect(errors).toEqual([]);
      if (!failures.length) await expectAccessible(page);
    } finally {
      await app.remove();
    }
  },
});

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ nodes }) => nodes.map((node) => `${node.html}\n${node.failureSummary}`))).toEqual([]);
}
