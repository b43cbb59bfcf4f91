import { expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { parseTranscript } from '../../main/transcript/read.ts';
import { openSite, type Site } from '../support/site.ts';

const SHIFTS = [
  { name: 'day', start: '06:00', end: '18:00' },
  { name: 'night', start: '18:00', end: '06:00' },
];

function setLocalTime(site: Site, time: string) {
  site.pass(new Date(time).getTime() - site.engine.clock().getTime());
}

test('the outgoing shift is offered at a changeover, and a consent basis only for its own site', async () => {
  const site = await openSite();
  await site.api.settings.change({
    sites: [{ name: 'nord', shifts: SHIFTS }],
    last_labels: { site: 'Nord', shift: 'day', consent_basis: 'agreement-7' },
  });
  setLocalTime(site, '2027-03-03T06:20');
  expect(await site.api.home.labels({})).toEqual({ site: 'Nord', shift: 'night', consent_basis: 'agreement-7' });
  expect(await site.api.home.labels({ site: 'sued' })).toEqual({ site: 'sued', shift: '', consent_basis: '' });
});

test('a handover is missing from the end of its shift until it is stored', async () => {
  const site = await openSite();
  await site.api.settings.change({ sites: [{ name: 'nord', shifts: SHIFTS }, { name: 'sued' }] });
  expect(await site.api.home.missingHandovers()).toEqual([]);
  setLocalTime(site, '2027-03-03T06:20');
  expect(await site.api.home.missingHandovers()).toMatchObject([{ shift: 'night', shift_date: '2027-03-02' }]);
  await site.deposit(['All quiet.'], { shift: 'night' });
  expect(await site.api.home.missingHandovers()).toEqual([]);
  site.pass(12 * HOUR);
  expect(await site.api.home.missingHandovers()).toMatchObject([{ shift: 'day', shift_date: '2027-03-03' }]);
});

test('the history pages through each decision once, newest first, with the answer of the tool', async () => {
  const site = await openSite();
  await site.deposit(['suggestion process: Count on Fridays', 'suggestion other: Paint', 'action safety: Guard off']);
  await site.enableEvaluation({ tickets: true });
  await site.run();
  const [{ id, items }] = await site.attention('question');
  await site.api.attention.answer({ id, accept: [items[0].id], dismiss: [items[1].id] });
  await site.settled(await site.api.attention.approve((await site.attention('approval'))[0]));

  const first = await site.api.attention.history({ limit: 2 });
  const second = await site.api.attention.history({ limit: 2, cursor: first.next_cursor });
  expect([...first.items, ...second.items]).toMatchObject([
    { title: 'Guard off', decision: 'approved', by: 'reviewer', delivery: { state: 'sent', detail: 'TASK-17' } },
    { title: 'Paint', decision: 'dismissed' },
    { title: 'Count on Fridays', decision: 'accepted', finding: { topic: 'process' } },
  ]);
  expect(second.next_cursor).toBeNull();
});

test('a passage has two cues on each side of each quoted one', async () => {
  const site = await openSite();
  const { id } = await site.deposit(Array.from({ length: 20 }, (_, index) => `Line ${index + 1}.`));
  const { cues: passage } = await site.api.cues.passage({ id, cues: [1, 10], around: 2 });
  expect(passage.map(({ number }) => number)).toEqual([1, 2, 3, 8, 9, 10, 11, 12]);
  expect(passage.at(-1)?.text).toBe('Line 12.');
});

test('exports read back as the same words, and Markdown keeps them literal', async () => {
  const site = await openSite();
  const lines = ['Bay *3* is [closed](x).', 'Use dock 4.'];
  const { id } = await site.deposit(lines);
  for (const format of ['vtt', 'srt', 'txt'] as const) {
    const { name, text } = await site.api.cues.export({ id, format });
    expect(name).toBe(`handover.${format}`);
    expect(parseTranscript(text).cues.map((cue) => cue.text)).toEqual(lines);
  }
  expect((await site.api.cues.export({ id, format: 'md' })).text).toBe(
    '# handover\n\n`00:00:00` Bay \\*3\\* is \\[closed\\](x).\n\n`00:00:04` Use dock 4.\n',
  );
});
