import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron as electron, expect, test } from '@playwright/test';
import { shippedFile } from '../../main/base/package.ts';
import { commandLine } from '../support/command.ts';

test('the window shows what a command transcribes, keeps the page confined, and outlives being closed', async () => {
  const data = mkdtempSync(join(tmpdir(), 'shiftscribe-desktop-'));
  const env = { ...process.env, SHIFTSCRIBE_DATA: data, SHIFTSCRIBE_SPEECH_MODEL: 'whisper-tiny' };
  const app = await electron.launch({ args: [shippedFile(), '--lang=en'], env });
  const page = await app.firstWindow();
  await page.waitForURL(/^http:\/\/127\.0\.0\.1/);

  // The command joins the app's engine, so audio-mcp and the analyst run on Electron's own binary.
  const shiftscribe = commandLine(data);
  expect((await shiftscribe.run('demo', '--no-window')).code).toBe(0);
  await page.goto(new URL('/#/attention', page.url()).href);
  await page.reload();
  await expect(page.getByText(/oil on the floor/i).first()).toBeVisible();

  expect(await page.evaluate(() => [typeof (window as any).require, window.open('/')])).toEqual(['undefined', null]);
  expect(await page.evaluate(() => (window as any).shiftscribe.startsAtLogin())).toBe(false);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
  expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible())).toBe(false);
  expect((await shiftscribe.json('attention', 'list')).value).not.toEqual([]);
  await app.close();
});
