import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { Words } from './words.ts';

type Role = keyof Words & MenuItemConstructorOptions['role'];

export function applicationMenu(words: Words): Menu {
  const menu = (label: string, roles: Role[]): MenuItemConstructorOptions => ({
    label,
    submenu: roles.map((role) => ({ role, label: words[role] })),
  });
  return Menu.buildFromTemplate([
    menu('Shiftscribe', ['about', 'close', 'quit']),
    menu(words.edit, ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll']),
    menu(words.view, ['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen', 'reload']),
  ]);
}
