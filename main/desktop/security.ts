import { app, session } from 'electron';

/** The page needs no microphone: audio-mcp records. Without a handler, Electron would grant everything. */
const PERMISSIONS = ['clipboard-sanitized-write'];

export function isFrom(origin: string, url: string | undefined): boolean {
  return URL.parse(url ?? '')?.origin === origin;
}

/** Keeps every page of the app on the engine's own origin: no navigation, window, webview or request leaves it. */
export function confineTo(origin: string): void {
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler(
    (_contents, permission, from) => PERMISSIONS.includes(permission) && isFrom(origin, from),
  );
  defaultSession.setPermissionRequestHandler((_contents, permission, grant, { requestingUrl }) =>
    grant(PERMISSIONS.includes(permission) && isFrom(origin, requestingUrl)),
  );
  defaultSession.webRequest.onBeforeRequest(
    { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] },
    ({ url }, answer) => answer({ cancel: !isFrom(origin, url) }),
  );
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => isFrom(origin, event.url) || event.preventDefault());
    contents.on('will-redirect', (event) => isFrom(origin, event.url) || event.preventDefault());
  });
}
