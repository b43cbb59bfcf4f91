import type { Findings, StoredFinding } from '../findings/findings.ts';
import { hasEnded, type OpenItem } from './item.ts';
import { Matcher } from './matcher.ts';
import type { ItemStore } from './store.ts';

export interface Lookalike {
  item: OpenItem;
  /** The later finding and the earlier item, which is the one to keep: sheets and people know it already. */
  join: { id: string; item_id: string };
}

/** The items that a reviewer can join this one to. */
export function joinableItems(items: ItemStore, item: OpenItem): OpenItem[] {
  if (hasEnded(item)) return [];
  const unended = [...items.inState('open', item.site), ...items.inState('undecided', item.site)];
  return unended.filter(({ id }) => id !== item.id);
}

/** Another item that may be about a finding's matter. It reads all of the site's, so it is not for lists. */
export function lookalikeOf(
  { items, findings }: { items: ItemStore; findings: Findings },
  finding: StoredFinding,
): Lookalike | undefined {
  const mention = items.mentionOf(finding);
  if (!mention || mention.role === 'fix') return undefined;
  const own = items.get(mention.item_id);
  const joinable = new Set(joinableItems(items, own).map(({ id }) => id));
  // The analyst has told the findings of one transcript apart.
  const siblings = new Set(findings.acrossVersions(finding.artifact_id).map(({ fingerprint }) => fingerprint));
  const known = items
    .recognisable(mention.site)
    .filter(({ item_id, fingerprint }) => joinable.has(item_id) && !siblings.has(fingerprint));
  const match = new Matcher(known).match(mention, 'possible');
  if (!match) return undefined;
  const item = items.get(match.item_id);
  const isLater = item.created_at > own.created_at;
  return { item, join: isLater ? { id: match.id, item_id: own.id } : { id: mention.id, item_id: item.id } };
}
