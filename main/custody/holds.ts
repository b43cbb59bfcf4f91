import { type Artifact, type ArtifactRow, describeArtifact } from '../artifacts/artifact.ts';
import type { Database } from '../db/database.ts';
import { documentsCiting, familyOf, idsOf, LIST } from './family.ts';

/** What is deposited under a held artifact later is held from the start. */
export function setHold(db: Database, id: string, held: boolean): void {
  db.run(`UPDATE artifacts SET legal_hold = ? WHERE id IN ${LIST}`, Number(held), idsOf(familyOf(db, id)));
}

/** A held report holds what it quotes, since removing a transcript takes its section out. */
export function isHeld(db: Database, family: ArtifactRow[]): boolean {
  return [...family, ...documentsCiting(db, family)].some(({ legal_hold }) => legal_hold);
}

export function citesHeld(db: Database, documentId: string): boolean {
  const sql = 'SELECT 1 FROM citations JOIN artifacts ON id = artifact_id WHERE document_id = ? AND legal_hold';
  return db.value(sql, documentId) !== undefined;
}

/** The first artifact of each family that is held. */
export function heldRecordings(db: Database): Artifact[] {
  const sql = 'SELECT * FROM artifacts INDEXED BY artifacts_on_hold WHERE legal_hold AND parent_artifact_id IS NULL';
  return db.all<ArtifactRow>(`${sql} ORDER BY seq DESC`).map(describeArtifact);
}
