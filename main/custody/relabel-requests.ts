import type { ArtifactRow } from '../artifacts/artifact.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { holdsWork, mergeInto } from '../items/merge.ts';
import { actionsOf, isQueued } from './actions.ts';
import type { Parts } from './parts.ts';
import { quotesOf } from './quotes.ts';
import { takeBack, undecidedQuote } from './take-back.ts';

/**
 * Someone may already have stored the recording again under the right labels. Its findings are now twins of these, so
 * of two that were both put to people, one that is still undecided is taken back.
 */
export function mergeWithTwins(parts: Parts, moved: StoredFinding[], by: string): void {
  const { db, items } = parts;
  const ours = new Set(moved.map(({ id }) => id));
  for (const finding of moved.filter(({ request_id }) => request_id)) {
    const sql = 'SELECT * FROM findings WHERE fingerprint = ? AND request_id IS NOT NULL';
    const twin = db.all<StoredFinding>(sql, finding.fingerprint).find(({ id }) => !ours.has(id));
    const spare = twin && [finding, twin].find((one) => undecidedQuote(parts, one));
    if (!spare) continue;
    takeBack(parts, spare);
    const [leaving, staying] = [spare, spare === twin ? finding : twin].map(({ id }) => items.mention(id));
    if (leaving && staying && holdsWork(parts, leaving)) mergeInto(parts, leaving, staying.item_id, by);
    else items.detach(spare.id);
  }
}

/** An undecided approval names the transcript anew. An approved one is bound to its old arguments, so it is held. */
export function correctApprovals({ db, requests }: Parts, family: ArtifactRow[], renamed: Map<string, string>): void {
  for (const { request_id } of quotesOf(db, family)) {
    const request = requests.get(request_id);
    if (request.type !== 'approval' || !request.in_attention) continue;
    let { context } = request.body;
    for (const [before, after] of renamed) context = context.replace(`\n${before}: `, () => `\n${after}: `);
    db.update('requests', request_id, { body: { ...request.body, context } });
  }
  const detail = "The recording's site or shift has been corrected, and these arguments are from before that.";
  for (const { id } of actionsOf(db, family).filter(isQueued)) db.update('deliveries', id, { state: 'stale', detail });
}
