import { type HotkeyItem, useHotkeys } from '@mantine/hooks';

/** Single keys for the screen itself. They do nothing while someone types, or a menu or dialog is open. */
export function useKeys(handlers: Record<string, (event: KeyboardEvent) => void>): void {
  const guarded = Object.entries(handlers).flatMap(([keys, handler]) =>
    keys.split(' ').map((key): HotkeyItem => {
      const handle = (event: KeyboardEvent): void => {
        if (event.defaultPrevented || document.querySelector('[role=dialog], [role=menu]')) return;
        event.preventDefault();
        handler(event);
      };
      return [key, handle, { preventDefault: false }];
    }),
  );
  useHotkeys(guarded);
}
