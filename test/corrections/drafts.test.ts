import { expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { traces } from '../custody/support.ts';
import { openSite } from '../support/site.ts';

async function openDraft() {
  const site = await openSite();
  const { id } = await site.deposit(['One.', 'Two.', 'Three.']);
  await site.api.corrections.addToDraft({ id, cues: [{ cue: 2, text: 'Zqgossip.' }] });
  const draftOf = async (version: string) => (await site.api.transcripts.get({ id: version })).draft;
  return { site, id, draftOf };
}

test('corrections add up, change no version, and go when they are undone or discarded', async () => {
  const { site, id, draftOf } = await openDraft();
  await site.api.corrections.addToDraft({ id, cues: [1, 2].map((cue) => ({ cue, speaker: 'Lead' })) });
  await site.api.corrections.addToDraft({ id, cues: [{ cue: 1, speaker: null }] });
  expect(await draftOf(id)).toEqual([{ cue: 2, text: 'Zqgossip.', speaker: 'Lead' }]);
  expect(site.text(id)).toContain('Two.');
  await expect(site.api.corrections.addToDraft({ id, cues: [{ cue: 4, text: 'Four.' }] })).rejects.toThrow('3 cues');
  await site.api.corrections.discardDraft({ id });
  expect(await draftOf(id)).toEqual([]);
});

test('what a new version has not taken up passes on to it', async () => {
  const { site, id, draftOf } = await openDraft();
  const { artifact: second } = await site.api.corrections.save({ id, cues: [{ cue: 3, text: 'Drei.' }] });
  expect([await draftOf(id), await draftOf(second.id)]).toEqual([[], [{ cue: 2, text: 'Zqgossip.' }]]);
  const { artifact: third } = await site.api.corrections.save({ id: second.id, cues: await draftOf(second.id) });
  expect(await draftOf(third.id)).toEqual([]);
  await expect(site.api.corrections.addToDraft({ id, cues: [] })).rejects.toThrow('version_outdated');
});

test('erasure reaches a draft, in backups too', async () => {
  const { site, id } = await openDraft();
  await site.api.backups.take();
  expect(traces(site.engine.dataFolder)).not.toEqual([]);
  await site.api.custody.erase({ id });
  expect(traces(site.engine.dataFolder)).toEqual([]);
});

test('a draft expires with its transcript', async () => {
  const { site, id, draftOf } = await openDraft();
  await site.api.settings.change({ transcript_retention_days: 7 });
  site.pass(10 * DAY);
  await site.api.custody.applyRetention();
  expect(await draftOf(id)).toEqual([]);
});
