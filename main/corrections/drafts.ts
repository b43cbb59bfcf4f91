// Corrections that are not saved yet. They are in the database, so that they outlive the window and erasure reaches them.
import { checkSize } from '../artifacts/content.ts';
import type { Database } from '../db/database.ts';
import type { Cue } from '../transcript/cue.ts';
import { changesAnything, type CueEdit } from './edit-cues.ts';

export function draftOf(db: Database, id: string): CueEdit[] {
  return db.value<CueEdit[]>('SELECT edits FROM drafts WHERE artifact_id = ?', id) ?? [];
}

export function discardDraft(db: Database, id: string): void {
  db.run('DELETE FROM drafts WHERE artifact_id = ?', id);
}

/** A later edit of a cue is laid over the earlier one. Only what differs from the transcript's `cues` is kept. */
export function extendDraft(db: Database, id: string, cues: Cue[], added: CueEdit[]): void {
  const byCue = new Map<number, CueEdit>();
  for (const edit of [...draftOf(db, id), ...added]) byCue.set(edit.cue, { ...byCue.get(edit.cue), ...edit });
  const edits = [...byCue.values()].filter((edit) => changesAnything(cues, edit));
  checkSize('transcript', Buffer.byteLength(JSON.stringify(edits)));
  if (edits.length) db.insert('drafts', { artifact_id: id, edits }, 'REPLACE');
  else discardDraft(db, id);
}
