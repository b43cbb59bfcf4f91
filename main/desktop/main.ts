import { join } from 'node:path';
import { app, dialog, Menu, powerMonitor } from 'electron';
import { defaultDataFolder } from '../api/address.ts';
import { attach, failureOf } from '../api/attach.ts';
import { serveBridge } from './bridge.ts';
import { wasStartedAtLogin } from './login.ts';
import { applicationMenu } from './menu.ts';
import { confineTo } from './security.ts';
import { showStatus } from './tray.ts';
import { AppWindow } from './window.ts';
import { wordsFor } from './words.ts';

const dataFolder = defaultDataFolder();

// Electron's one-instance lock is per profile, so this lets the demo be open beside the real app.
app.setPath('userData', join(dataFolder, 'window'));
app.setAppUserModelId('app.shiftscribe');
app.enableSandbox();

async function start(): Promise<void> {
  const attachment = await attach({ dataFolder, stays: true });
  const { api, address, host } = attachment;
  const words = wordsFor(app.getLocale());
  confineTo(address.url);
  serveBridge(address.url);
  Menu.setApplicationMenu(applicationMenu(words));
  const window = new AppWindow(() => api.app.signInUrl.mutate());
  const status = showStatus(api, words, (route) => void window.show(route));

  app.on('second-instance', () => void window.show());
  app.on('activate', () => void window.show());
  // With the window closed, evaluation and a recording go on. Quit is in the tray and the menu.
  app.on('window-all-closed', () => {});
  powerMonitor.on('resume', () => host?.engine.catchUp());
  app.on('before-quit', (event) => {
    event.preventDefault();
    const buttons = [words.keepRecording, words.quit];
    if (
      status.isRecording() &&
      dialog.showMessageBoxSync({ message: words.quitWhileRecording, buttons, cancelId: 0 }) === 0
    )
      return;
    status.stop();
    void attachment.detach().finally(() => app.exit());
  });

  if (!wasStartedAtLogin()) await window.show();
}

if (app.requestSingleInstanceLock()) {
  // Not awaited: Electron becomes ready only after this module has finished loading.
  app
    .whenReady()
    .then(start)
    .catch((error: unknown) => {
      dialog.showErrorBox(wordsFor(app.getLocale()).cannotStart, failureOf(error).hint);
      app.exit(1);
    });
} else {
  app.quit();
}
