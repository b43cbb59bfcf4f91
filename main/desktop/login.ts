import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';

const AT_LOGIN = '--at-login';
const args = [...(app.isPackaged ? [] : [app.getAppPath()]), AT_LOGIN];

/** Electron has login items only for Windows and macOS. Linux desktops read this file. */
const AUTOSTART = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'shiftscribe.desktop');

export function startsAtLogin(): boolean {
  return process.platform === 'linux' ? existsSync(AUTOSTART) : app.getLoginItemSettings({ args }).openAtLogin;
}

export function setStartsAtLogin(openAtLogin: boolean): void {
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin, args });
  if (!openAtLogin) return rmSync(AUTOSTART, { force: true });
  const command = [process.env.APPIMAGE ?? process.execPath, ...args].map(quoted).join(' ');
  mkdirSync(dirname(AUTOSTART), { recursive: true });
  writeFileSync(AUTOSTART, `[Desktop Entry]\nType=Application\nName=Shiftscribe\nExec=${command}\n`);
}

/** Such a start stays in the tray. */
export function wasStartedAtLogin(): boolean {
  return (
    process.argv.includes(AT_LOGIN) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}

/** A desktop entry escapes twice: once for the argument, once for the line. */
function quoted(argument: string): string {
  return `"${argument.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%');
}
