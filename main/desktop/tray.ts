import { app, Menu, nativeImage, Notification, powerSaveBlocker, Tray } from 'electron';
import type { Api } from '../api/attach.ts';
import type { Outputs } from '../api/router.ts';
import { shippedFile } from '../base/package.ts';
import type { Words } from './words.ts';

type Status = Outputs['app']['status'];

const POLL_MILLISECONDS = 3000;

/** Shows the engine's status outside the window: the tray, the badge and notifications. No sleep while recording. */
export function showStatus(
  api: Api,
  words: Words,
  open: (route?: string) => void,
): { isRecording(): boolean; stop(): void } {
  const tray = new Tray(iconFor(undefined)).on('click', () => open());
  let shown: Status | undefined;
  let sleepBlocker: number | undefined;
  // Held here, since one that is collected no longer answers a click.
  let notification: Notification | undefined;

  const show = (status: Status): void => {
    const summary = status.recording ? words.recording : words.attention(status.to_decide);
    tray.setImage(iconFor(status));
    tray.setToolTip(`Shiftscribe: ${summary}`);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: words.open, click: () => open() },
        { label: words.attention(status.to_decide), click: () => open('/attention') },
        { type: 'separator' },
        { label: words.quit, role: 'quit' },
      ]),
    );
    if (process.platform === 'darwin') tray.setTitle(status.to_decide ? String(status.to_decide) : '');
    app.setBadgeCount(status.to_decide);

    // Counts only: the screen of a shared workstation is no place for what somebody said.
    const hasNewHazard = status.hazards > (shown?.hazards ?? 0);
    if ((hasNewHazard || status.to_decide > (shown?.to_decide ?? 0)) && Notification.isSupported()) {
      notification?.close();
      notification = new Notification({
        title: 'Shiftscribe',
        body: hasNewHazard ? words.hazards(status.hazards) : words.attention(status.to_decide),
      });
      notification.on('click', () => open('/attention')).show();
    }

    if (sleepBlocker !== undefined) powerSaveBlocker.stop(sleepBlocker);
    sleepBlocker = status.recording ? powerSaveBlocker.start('prevent-app-suspension') : undefined;
    shown = status;
  };

  const poll = async (): Promise<void> => {
    const status = await api.app.status.query().catch(() => shown);
    if (status && JSON.stringify(status) !== JSON.stringify(shown)) show(status);
  };
  const timer = setInterval(poll, POLL_MILLISECONDS);
  void poll();
  return { isRecording: () => shown?.recording ?? false, stop: () => clearInterval(timer) };
}

function iconFor(status: Status | undefined): Electron.NativeImage {
  const name = status?.recording ? 'tray-recording' : status?.to_decide ? 'tray-attention' : 'tray';
  return nativeImage
    .createFromPath(shippedFile('main/desktop/assets', `${name}.png`))
    .resize({ height: process.platform === 'darwin' ? 18 : 32 });
}
