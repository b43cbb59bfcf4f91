import type { Database } from '../db/database.ts';

/** In a query over `artifacts`: it has not been replaced by a corrected version. */
export const IS_LATEST = 'NOT EXISTS (SELECT 1 FROM replacements WHERE artifact_id = artifacts.id)';

export interface Version {
  id: string;
  /** Null for the original. */
  corrected_by: string | null;
}

/** Every version of a transcript, given any of them, from the original to the latest. */
export function versionsOf(db: Database, id: string): Version[] {
  const earlier = db.value<string>('SELECT artifact_id FROM replacements WHERE replaced_by = ?', id);
  if (earlier) return versionsOf(db, earlier);
  const versions: Version[] = [];
  const sql = 'SELECT replaced_by AS id, corrected_by FROM replacements WHERE artifact_id = ?';
  for (let next: Version | undefined = { id, corrected_by: null }; next; next = db.get(sql, next.id))
    versions.push(next);
  return versions;
}
