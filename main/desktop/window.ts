import { BrowserWindow } from 'electron';
import { shippedFile } from '../base/package.ts';

/** The one window. It shows the page that the engine serves, exactly as a browser would. */
export class AppWindow {
  readonly #signInUrl: () => Promise<string>;
  #window: BrowserWindow | undefined;

  constructor(signInUrl: () => Promise<string>) {
    this.#signInUrl = signInUrl;
  }

  /** `route` is a screen's path, such as `/attention`. */
  async show(route?: string): Promise<void> {
    const window = this.#window ?? (await this.#open());
    if (route) await window.loadURL(new URL(`/#${route}`, window.webContents.getURL()).href);
    if (window.isMinimized()) window.restore();
    window.show();
  }

  async #open(): Promise<BrowserWindow> {
    const window = new BrowserWindow({
      width: 1280,
      height: 800,
      minWidth: 900,
      minHeight: 600,
      show: false,
      autoHideMenuBar: true,
      icon: shippedFile('main/desktop/assets/icon.png'),
      // The spell checker would download dictionaries.
      webPreferences: {
        preload: shippedFile('dist/preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    this.#window = window;
    // Hidden, not destroyed, so that an upload or a decision that is waiting out its undo time still goes through.
    window.on('close', (event) => {
      event.preventDefault();
      window.hide();
    });
    window.webContents.on('render-process-gone', () => window.reload());
    await window.loadURL(await this.#signInUrl());
    return window;
  }
}
