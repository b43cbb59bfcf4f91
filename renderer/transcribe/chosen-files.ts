import { create } from 'zustand';
import type { Labels } from '../shared/label-fields.tsx';
import { send } from './send.ts';

export interface ChosenFile {
  key: string;
  file: File;
  sending?: boolean;
  error?: unknown;
  /** Set once a transcript file has been stored. A recording leaves the list, and shows as a run. */
  transcriptId?: string;
}

/** It outlives the screen, so that a long upload and its outcome are still there on coming back. */
export const useChosenFiles = create<{ files: ChosenFile[] }>(() => ({ files: [] }));

function change(edit: (files: ChosenFile[]) => ChosenFile[]): void {
  useChosenFiles.setState(({ files }) => ({ files: edit(files) }));
}

export function choose(added: File[]): void {
  const chosen = added.map((file) => ({ key: `${file.name} ${file.size} ${file.lastModified}`, file }));
  const stays = ({ key, transcriptId }: ChosenFile): boolean => !transcriptId && !chosen.some((one) => one.key === key);
  change((files) => [...files.filter(stays), ...chosen]);
}

export function remove(key: string): void {
  change((files) => files.filter((chosen) => chosen.key !== key));
}

/** One after another, and each by itself: a bad file holds up no other. */
export async function sendAll(waiting: ChosenFile[], labels: Labels): Promise<void> {
  const replace = (next: ChosenFile): void =>
    change((files) => files.map((old) => (old.key === next.key ? next : old)));
  for (const { key, file } of waiting) replace({ key, file, sending: true });
  for (const { key, file } of waiting) {
    await send(file, labels).then(
      ([stored]) => (stored ? replace({ key, file, transcriptId: stored.id }) : remove(key)),
      (error: unknown) => replace({ key, file, error }),
    );
  }
}
