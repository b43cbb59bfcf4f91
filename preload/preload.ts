import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge } from './bridge.ts';

const bridge: DesktopBridge = {
  chooseFolder: () => ipcRenderer.invoke('chooseFolder'),
  startsAtLogin: () => ipcRenderer.invoke('startsAtLogin'),
  setStartsAtLogin: (enabled) => ipcRenderer.invoke('setStartsAtLogin', enabled),
};

contextBridge.exposeInMainWorld('shiftscribe', bridge);
