import { dialog, ipcMain } from 'electron';
import type { DesktopBridge } from '../../preload/bridge.ts';
import { setStartsAtLogin, startsAtLogin } from './login.ts';
import { isFrom } from './security.ts';

const bridge: DesktopBridge = {
  async chooseFolder() {
    const { filePaths } = await dialog.showOpenDialog({ properties: ['openDirectory', 'createDirectory'] });
    return filePaths[0] ?? null;
  },
  startsAtLogin: async () => startsAtLogin(),
  setStartsAtLogin: async (enabled) => setStartsAtLogin(enabled),
};

/** Answers the preload's calls, for the engine's own page only. */
export function serveBridge(origin: string): void {
  for (const name of Object.keys(bridge) as (keyof DesktopBridge)[]) {
    ipcMain.handle(name, ({ senderFrame }, argument: unknown) => {
      if (!isFrom(origin, senderFrame?.url)) throw new Error('Only the app may call this.');
      return bridge[name](argument === true);
    });
  }
}
