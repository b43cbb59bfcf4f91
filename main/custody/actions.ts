import type { ArtifactRow } from '../artifacts/artifact.ts';
import type { Database } from '../db/database.ts';
import type { Delivery } from '../tools/outbox.ts';
import { idsOf, LIST } from './family.ts';

export type Action = Delivery & { artifact_id: string; tool: string };

/** Every approved call that quotes these transcripts: findings' tickets, and reports of undecided hazards. */
export function actionsOf(db: Database, artifacts: ArtifactRow[]): Action[] {
  const sql = `SELECT deliveries.*, artifact_id, body ->> '$.call.tool' AS tool
    FROM findings LEFT JOIN hazard_reports ON finding_id = findings.id
      JOIN deliveries ON deliveries.request_id IN (findings.request_id, hazard_reports.request_id)
      JOIN requests ON requests.id = deliveries.request_id
    WHERE artifact_id IN ${LIST}`;
  return db.all(sql, idsOf(artifacts));
}

export function isQueued({ state }: Delivery): boolean {
  return state === 'waiting' || state === 'stale';
}
