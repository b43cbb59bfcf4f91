import type { StoredFinding } from '../../findings/findings.ts';
import type { Delivery } from '../../tools/outbox.ts';
import type { SentAction } from '../ledger.ts';
import type { Parts } from '../parts.ts';

/** What the ledger keeps of a delivery. Undefined until it has been tried. */
export function sentAction(parts: Parts, { request_id, state, sent_at }: Delivery): SentAction | undefined {
  const request = parts.requests.get(request_id);
  if (!sent_at || request.type !== 'approval') return undefined;
  const reported = parts.db.value<string>('SELECT finding_id FROM hazard_reports WHERE request_id = ?', request_id);
  const finding = reported ? parts.findings.get(reported) : parts.findings.raisedIn(request_id)[0];
  return {
    request_id,
    state,
    tool: request.body.call?.tool ?? '',
    approved_by: request.answered_by ?? '',
    sent_at,
    transcript_sha256: finding && parts.artifacts.get(finding.artifact_id).sha256,
    cues: finding?.cues,
    is_hazard_report: !!reported,
  };
}

/** Makes a restored store agree that an action went out. If it has not been raised here yet, that waits until it is. */
export function settleSent(parts: Parts, action: SentAction): void {
  const { db, requests, findings } = parts;
  if (requests.find(action.request_id)) return markSent(parts, action.request_id, action);
  const { request_id: id, transcript_sha256 = null } = action;
  db.insert('sent_before_restore', { id, transcript_sha256, action }, 'REPLACE');
  // After an earlier restore, it may have been raised and sent under another id than it has here.
  const sql = `SELECT id FROM artifacts WHERE kind = 'transcript' AND sha256 = ?`;
  for (const finding of db.values<string>(sql, transcript_sha256).flatMap((artifactId) => findings.of(artifactId))) {
    settleIfSent(parts, finding);
  }
}

/** Called in the transaction that raises a finding, so that nobody is ever offered what has already been sent. */
export function settleIfSent(parts: Parts, finding: StoredFinding): void {
  const { db, requests, items } = parts;
  const { artifact_id, cues, request_id } = finding;
  const sql = `SELECT action FROM sent_before_restore WHERE transcript_sha256 = (SELECT sha256 FROM artifacts WHERE id = ?)`;
  const sent = db.values<SentAction>(sql, artifact_id).filter((one) => one.cues?.some((cue) => cues.includes(cue)));
  const report = sent.find(({ is_hazard_report }) => is_hazard_report);
  const mention = report && items.mentionOf(finding);
  if (mention)
    db.run('INSERT OR IGNORE INTO hazard_reports VALUES (?, ?, ?)', mention.id, mention.item_id, report.request_id);
  const action = sent.findLast(({ is_hazard_report }) => !is_hazard_report);
  if (!action || !request_id || requests.get(request_id).type !== 'approval') return;
  // A language model may draw a passage differently the second time, and only a person can tell if it is the same matter.
  markSent(parts, request_id, String(action.cues) === String(cues) ? action : { ...action, state: 'unknown' });
}

function markSent({ db, requests, outbox }: Parts, requestId: string, action: SentAction): void {
  const { sent_at, approved_by } = action;
  const known = outbox.ofRequest(requestId);
  if (known?.state === 'sent' || (known?.sent_at === sent_at && known.state === action.state)) return;
  if (!known) {
    // Approving in the usual way tells everything that follows approvals. The delivery is changed before it can start.
    db.update('requests', requestId, { status: 'pending', expires_at: null });
    requests.approve(requestId, approved_by);
  }
  const state = action.state === 'sent' || action.state === 'withdrawn' ? action.state : 'unknown';
  const detail = 'This went out after the restored backup was taken. Its answer is not in that backup.';
  db.run(
    'UPDATE deliveries SET state = ?, detail = ?, sent_at = ? WHERE request_id = ?',
    state,
    detail,
    sent_at,
    requestId,
  );
}
