import { sameMatter } from '../analyst/matter.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { hasEnded, type OpenItem } from './item.ts';
import { type Known, Matcher } from './matcher.ts';
import type { ItemStore } from './store.ts';

export interface Placed {
  finding: StoredFinding;
  item: OpenItem;
}

/**
 * Gives each open finding an item: a new one, or the one whose matter it repeats. A finding that says "fixed" proposes
 * closing its item. Takes the findings of each transcript, oldest first, and returns the open ones that had no item yet.
 */
export function placeFindings(
  items: ItemStore,
  transcripts: StoredFinding[][],
  mayRepeat: (known: Known) => boolean = () => true,
): Placed[] {
  const matchers = new Map<string, Matcher>();
  return transcripts.flatMap((findings) => {
    const fresh = findings.filter((one) => (one.class !== 'info' || one.resolves) && !items.mentionOf(one));
    if (!fresh[0]) return [];
    const { site } = fresh[0];
    const matcher = matchers.get(site) ?? new Matcher(items.recognisable(site).filter(mayRepeat));
    matchers.set(site, matcher);

    // Fixes go first, so that "fixed, but broke again" in one handover proposes nothing.
    const fixes = fresh.filter((finding) => finding.class === 'info');
    const reports = fresh.filter((finding) => finding.class !== 'info');
    for (const [finding, item] of repeats(items, matcher, fixes)) {
      if (!hasEnded(item)) items.attach(finding, item.id, 'fix');
    }
    const earlier = repeats(items, matcher, reports);
    return reports.map((finding) => {
      const item = place(items, finding, earlier.get(finding));
      matcher.add({ ...finding, item_id: item.id });
      return { finding, item };
    });
  });
}

function place(items: ItemStore, finding: StoredFinding, earlier: OpenItem | undefined): OpenItem {
  if (!earlier || hasEnded(earlier)) return items.create(finding, earlier?.matter_id);
  items.attach(finding, earlier.id, 'repeat');
  return earlier;
}

/** The item that each finding is about. The analyst told these findings apart, so of several only the closest joins. */
function repeats(items: ItemStore, matcher: Matcher, findings: StoredFinding[]): Map<StoredFinding, OpenItem> {
  const matches = findings.flatMap((finding) => {
    const known = matcher.match(finding);
    return known ? [{ finding, known, matter: items.get(known.item_id).matter_id }] : [];
  });
  const closest = [...Map.groupBy(matches, ({ matter }) => matter)].map(([matter, rivals]) => {
    const candidates = rivals.map(({ finding }) => finding);
    return [candidates[sameMatter(rivals[0]!.known, candidates) ?? 0]!, items.ofMatter(matter).at(-1)!] as const;
  });
  return new Map(closest);
}
