/** The native abilities that the page has in the desktop app, as `window.shiftscribe`. A browser has none of them. */
export interface DesktopBridge {
  /** Null if the dialog was cancelled. */
  chooseFolder(): Promise<string | null>;
  startsAtLogin(): Promise<boolean>;
  setStartsAtLogin(enabled: boolean): Promise<void>;
}

declare global {
  interface Window {
    shiftscribe?: DesktopBridge;
  }
}
