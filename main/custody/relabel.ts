import type { Artifact, ArtifactRow } from '../artifacts/artifact.ts';
import { nameFrom } from '../artifacts/content.ts';
import { IS_LATEST } from '../artifacts/versions.ts';
import { Failure } from '../base/failure.ts';
import { checkedLabels, type Labels } from '../base/labels.ts';
import { evaluateAlone } from '../findings/evaluate-now.ts';
import { followLabels } from '../items/follow-labels.ts';
import type { ReviewParts } from '../items/review.ts';
import { shiftDate } from '../settings/shifts.ts';
import { actionsOf } from './actions.ts';
import { familyOf, idsOf, LIST, withCopies } from './family.ts';
import type { Parts } from './parts.ts';
import { wakingRuns } from './quotes.ts';
import { correctApprovals, mergeWithTwins } from './relabel-requests.ts';
import { hasGoneOut, withdrawSecondTickets } from './take-back.ts';

export interface Relabelled {
  artifact: Artifact;
  /** Actions that went out with the old labels. Only a person can correct those, where they went. */
  actions_sent: number;
}

/** Corrects a recording's site or shift, with everything that was derived from it, in one transaction. */
export function relabel(
  parts: Parts & ReviewParts,
  id: string,
  given: { site?: string; shift?: string },
  by: string,
): Relabelled {
  const { db, artifacts, findings, audit } = parts;
  if (!given.site && !given.shift) throw new Failure('invalid_request', 'Give the right site or the right shift.');
  const root = familyOf(db, artifacts.get(id).id)[0]!;
  const right = rightLabels(parts, root, given);
  // A copy under the same labels is the same recording, and shares its findings.
  const family = withCopies(db, [id]).filter((member) => isSameShift(familyOf(db, member.id)[0]!, root));
  return wakingRuns(parts, () => {
    const renamed = new Map(family.map((member) => [member.name, move(parts, member, right)]));
    const moved = family.flatMap((member) => findings.of(member.id));
    mergeWithTwins(parts, moved, by);
    for (const member of family) followLabels(parts, member.id, by);
    // If neither action has gone out, the new site's stands, since it was made for the right labels.
    if (right.site !== root.labels.site) withdrawSecondTickets(parts, moved, hasGoneOut, by);
    correctApprovals(parts, family, renamed);
    evaluateIfNeeded(parts, family, by);
    audit.record(by, 'recording.relabelled', root.id, {
      ...right,
      old_site: root.labels.site,
      old_shift: root.labels.shift,
    });
    return { artifact: artifacts.get(id), actions_sent: actionsOf(db, family).filter(({ sent_at }) => sent_at).length };
  });
}

/** The new site's flow may have passed over it, so it gets a window of its own. */
function evaluateIfNeeded(parts: Parts, family: ArtifactRow[], by: string): void {
  const { db, artifacts, findings } = parts;
  const sql = `SELECT id FROM artifacts
    WHERE id IN ${LIST} AND kind = 'transcript' AND availability = 'available' AND ${IS_LATEST}`;
  for (const transcript of db.values<string>(sql, idsOf(family)).map((id) => artifacts.get(id))) {
    if (!findings.evaluations(transcript.id).length) evaluateAlone(parts, transcript, 'transcript', by);
  }
}

function isSameShift(one: ArtifactRow, other: ArtifactRow): boolean {
  return ['site', 'shift', 'shift_date'].every((key) => one.labels[key] === other.labels[key]);
}

/** Another shift, or another site's, may have begun on another day. */
function rightLabels({ settings }: Parts, { labels, created_at }: ArtifactRow, given: Partial<Labels>): Labels {
  const { site = labels.site, shift = labels.shift } = given;
  const right = checkedLabels({ ...(site && { site }), ...(shift && { shift }) });
  const recorded = new Date(Date.parse(labels.recorded_at ?? '') || created_at);
  if (labels.shift_date) right.shift_date = shiftDate(settings.site(site ?? ''), right.shift ?? '', recorded);
  return right;
}

/** Only a name that we made from the labels changes. A file that was imported keeps its own. Returns the name. */
function move({ db, artifacts, findings }: Parts, artifact: ArtifactRow, right: Labels): string {
  const labels = checkedLabels({ ...artifact.labels, ...right });
  const [before, after] = [artifact.labels, labels].map(({ site, shift }) => nameFrom(`${site}-${shift}`));
  const name = artifact.name.startsWith(before!) ? after + artifact.name.slice(before!.length) : artifact.name;
  db.update('artifacts', artifact.id, { labels, name });
  artifacts.index.describe({ ...artifact, labels, name });
  findings.followLabels(artifact, labels);
  return name;
}
