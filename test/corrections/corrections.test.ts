import { expect, test } from 'vitest';
import { vocabularyOffers } from '../../main/corrections/vocabulary.ts';
import { parseTranscript } from '../../main/transcript/read.ts';
import { COUNT, GUARD, LEVELLER, openPlant } from '../items/support.ts';
import { LABELS } from '../support/site.ts';

test('a correction is a new version that keeps the original, and is listed and found once', async () => {
  const plant = await openPlant();
  const { transcript } = await plant.handover(['action equipment: Dog 4 leveller sticks', 'Thanks.']);
  const cues = [{ cue: 1, text: LEVELLER, speaker: 'Lead' }];
  const { artifact } = await plant.api.corrections.save({ id: transcript.id, cues });
  const latest = (await plant.api.corrections.save({ id: artifact.id, speakers: { Lead: 'Late <lead>' } })).artifact;

  expect(artifact).toMatchObject({ parent_artifact_id: transcript.id, labels: transcript.labels });
  expect(plant.text(transcript.id)).toContain('Dog 4');
  expect(parseTranscript(plant.text(latest.id)).cues[0]).toMatchObject({
    speaker: 'Late <lead>',
    text: LEVELLER,
    end: 4,
  });
  expect((await plant.api.transcripts.list({})).items).toMatchObject([{ id: latest.id, evaluation: 'evaluated' }]);
  expect((await plant.api.artifacts.search({ q: 'leveller' })).items.map(({ kind }) => kind)).toEqual([
    'document',
    'transcript',
  ]);
  expect(await plant.api.transcripts.get(latest)).toMatchObject({
    summary: expect.stringContaining(`Dock 4 leveller sticks](${latest.content_block.uri}#cue-1)`),
    versions: [{ id: transcript.id, corrected_by: null }, { corrected_by: 'reviewer' }, { id: latest.id }],
  });
  await expect(plant.api.corrections.save({ id: transcript.id, cues })).rejects.toThrow('version_outdated');
});

test('a finding is raised once in all versions, and one that a correction reveals is raised', async () => {
  const plant = await openPlant();
  const { transcript } = await plant.handover([
    'action equipment: Dog 4 leveller sticks',
    'The card on line 2 is of',
    COUNT,
  ]);
  await plant.api.findings.raise({ transcript_id: transcript.id, cues: [3], class: 'suggestion', topic: 'staffing' });
  const cues = [LEVELLER, GUARD].map((text, index) => ({ cue: index + 1, text }));
  const { artifact } = await plant.api.corrections.save({ id: transcript.id, cues });
  await plant.run();
  expect((await plant.rows()).map(({ title }) => title)).toEqual([
    'Dog 4 leveller sticks',
    'Move the count to Fridays',
    'The guard on line 2 is off',
  ]);
  await plant.decideRows('accept');
  expect((await plant.api.items.list()).map(({ title }) => title)).toContain('Dock 4 leveller sticks');
  expect(await plant.findings(artifact)).toHaveLength(4);
});

test('a dismissed passage is raised again if the correction makes a hazard of it', async () => {
  const plant = await openPlant();
  const { transcript } = await plant.handover(['action equipment: The card on line 2 is off']);
  await plant.decideRows('dismiss');
  await plant.api.corrections.save({ id: transcript.id, cues: [{ cue: 1, text: GUARD }] });
  expect(await plant.rows()).toMatchObject([{ severity: 'high' }]);
});

test('a transcript corrected before its evaluation is evaluated once, as corrected', async () => {
  const plant = await openPlant();
  const { id } = await plant.store(['action equipment: Dog 4 leveller sticks']);
  await plant.api.corrections.save({ id, cues: [{ cue: 1, text: LEVELLER }] });
  await plant.run();
  expect(await plant.rows()).toMatchObject([{ title: 'Dock 4 leveller sticks' }]);
  expect(await plant.api.transcripts.unevaluated()).toEqual([]);
});

test('the audio is reached from a corrected version', async () => {
  const plant = await openPlant();
  await plant.api.settings.change({ store_audio: true });
  const { id, agent_id: agentId } = await plant.store([COUNT]);
  const content = Buffer.concat([Buffer.from('RIFF\x24\x08\0\0WAVEfmt ', 'latin1'), Buffer.alloc(2076, 1)]);
  const audio = plant.engine.artifacts.deposit({
    agentId,
    sessionId: 's',
    name: 'a.wav',
    mediaType: 'audio/wav',
    content,
    parentId: id,
  });
  const { artifact } = await plant.api.corrections.save({ id, cues: [{ cue: 1, speaker: 'Lead' }] });
  expect((await plant.api.transcripts.get(artifact)).audio).toEqual(audio);
});

test.for([
  ['The dock is free.', 'text/plain'],
  ['The dock is free. Use it.', 'text/vtt'],
] as const)('plain text keeps its cue numbers when one becomes "%s"', async ([text, content_type]) => {
  const plant = await openPlant();
  const files = [{ name: 'log.txt', base64: btoa('The dog is free. All else is quiet.') }];
  const [original] = await plant.api.transcripts.import({ ...LABELS, files });
  const { artifact } = await plant.api.corrections.save({ id: original!.id, cues: [{ cue: 1, text }] });
  expect(artifact).toMatchObject({ content_type });
  expect(parseTranscript(plant.text(artifact.id)).cues).toMatchObject([{ text }, { text: 'All else is quiet.' }]);
});

test.for([
  [[{ cue: 2, text: 'More' }], 'has 1 cues'],
  [[{ cue: 1, text: ' ' }], 'must not be empty'],
  [[{ cue: 1, text: COUNT }], 'Nothing was changed'],
] as any[])('a bad correction stores nothing: %j', async ([cues, message]) => {
  const plant = await openPlant();
  const { id } = await plant.store([COUNT]);
  await expect(plant.api.corrections.save({ id, cues })).rejects.toThrow(message);
  expect((await plant.api.artifacts.search({})).items).toMatchObject([{ id }]);
});

test.for([
  ['The crones filler jams.', 'The Krones filler jams.', ['Krones']],
  ['Swap the ex tea forty.', 'Swap the XT-40.', ['XT-40']],
  ['the pallet iser is down', 'the palletiser is down', ['palletiser']],
  ['Their is no oil.', 'There is no oil.', []],
  ['Dock 40 is shut.', 'Dock 14 is shut.', []],
  ['The meta toledo is out.', 'The Mettler is out.', []],
] as const)('"%s" corrected to "%s" offers %j', ([before, after, terms]) => {
  expect(vocabularyOffers([{ text: before }], [{ text: after }], ['mettler']).map(({ term }) => term)).toEqual(terms);
});

test("an accepted offer joins the site's vocabulary, once", async () => {
  const plant = await openPlant();
  const { id } = await plant.store(['The crones filler jams.']);
  const { offers } = await plant.api.corrections.save({ id, cues: [{ cue: 1, text: 'The Krones filler jams.' }] });
  expect(offers).toEqual([{ term: 'Krones', heard: 'crones' }]);
  for (const term of ['Krones', 'krones']) await plant.api.corrections.acceptOffer({ site: 'Nord', term });
  expect(plant.engine.settings.site('nord')!.vocabulary).toEqual(['Krones']);
});
