import { setImmediate } from 'node:timers/promises';
import { type ArtifactRow, describeArtifact, type Kind } from '../artifacts/artifact.ts';
import { versionsOf } from '../artifacts/versions.ts';
import { DAY, timestamp } from '../base/clock.ts';
import { idsOf, LIST, withDescendants } from './family.ts';
import { citesHeld, isHeld } from './holds.ts';
import type { Parts } from './parts.ts';
import { isOpen, quotesOf } from './quotes.ts';
import { emptyJournal, expire } from './removal.ts';

/** Taking a transcript's words out of the index for good takes about 10 ms. */
const BATCH = 10;

/** The artifacts whose period has ended. A summary or a corrected version has no period of its own. */
export function overdue({ db, settings, clock }: Parts): string[] {
  const { audio_retention_days, transcript_retention_days, report_retention_days } = settings.values;
  const periods: [Kind, number | null][] = [
    ['audio', audio_retention_days],
    ['document', report_retention_days],
    ['transcript', transcript_retention_days],
  ];
  const retained = `kind = ? AND availability = 'available' AND NOT legal_hold AND (kind = 'audio' OR NOT EXISTS (
    SELECT 1 FROM artifacts parent
    WHERE parent.id = artifacts.parent_artifact_id AND parent.kind = 'transcript' AND parent.availability = 'available'))`;
  const sql = `SELECT id FROM artifacts WHERE ${retained} AND created_at <= ?
    UNION ALL SELECT id FROM postdated CROSS JOIN artifacts ON id = artifact_id WHERE ${retained} AND noticed_at <= ?`;
  return periods.flatMap(([kind, days]) => {
    if (days === null) return [];
    const cutoff = timestamp(clock(), -days * DAY);
    return [...new Set(db.values<string>(sql, kind, cutoff, kind, cutoff))];
  });
}

/** Expires what is overdue and not in use, a batch at a time, so that the API keeps answering. Returns how many went. */
export async function applyRetention(parts: Parts, signal: AbortSignal): Promise<number> {
  const due = overdue(parts);
  let expired = 0;
  while (due.length && !signal.aborted) {
    expired += parts.db.transaction(() => expireBatch(parts, due.splice(0, BATCH)));
    await setImmediate();
  }
  if (expired) {
    parts.artifacts.sweepAudio();
    emptyJournal(parts.db);
  }
  return expired;
}

function expireBatch(parts: Parts, ids: string[]): number {
  const { db, audit } = parts;
  // A transcript takes its summary, versions and audio along. Audio and documents go by themselves.
  const groups = ids.map((id) => {
    const tree = withDescendants(db, id);
    return tree.slice(0, tree[0]?.kind === 'transcript' ? undefined : 1);
  });
  const inUse = artifactsInUse(parts, groups.flat());
  const going = groups
    .filter((group) => !isHeld(db, group) && !group.some(({ id }) => inUse.has(id) || citesHeld(db, id)))
    .flat()
    .filter(({ availability }) => availability === 'available');
  expire(db, going);
  for (const { id, kind } of going) audit.record('shiftscribe', 'artifact.expired', id, { kind });
  return going.length;
}

/** What a person has yet to decide, send or close keeps its evidence, and so does what a flow has yet to read. */
function artifactsInUse(parts: Parts, artifacts: ArtifactRow[]): Set<string> {
  const { db } = parts;
  const coverage = parts.coverage();
  const isLatest = ({ id }: ArtifactRow): boolean => versionsOf(db, id).at(-1)?.id === id;
  const unread = artifacts.filter(
    (row) => row.kind === 'transcript' && isLatest(row) && coverage.stateOf(describeArtifact(row)) === 'due',
  );
  const unreported = db.values<string>(
    `SELECT artifact_id FROM evaluations JOIN runs ON runs.id = run_id
     WHERE artifact_id IN ${LIST} AND state IN ('running', 'waiting')`,
    idsOf(artifacts),
  );
  const evidence = db.values<string>(
    `SELECT artifact_id FROM findings JOIN mentions ON finding_id = findings.id JOIN items ON items.id = item_id
     WHERE artifact_id IN ${LIST} AND +state = 'open'`,
    idsOf(artifacts),
  );
  const open = quotesOf(db, artifacts).filter((quote) => isOpen(parts, quote));
  return new Set([
    ...unread.map(({ id }) => id),
    ...unreported,
    ...evidence,
    ...open.map(({ artifact_id }) => artifact_id),
  ]);
}
