import { describe, expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { COUNT, GUARD, LEVELLER, openPlant } from './support.ts';

describe('opening', () => {
  test('an accepted suggestion and an approved action are open until someone closes them', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover([COUNT, LEVELLER, 'info logistics: Forty loads out']);
    expect(await plant.api.items.list()).toEqual([]);
    await plant.decideRows('accept');
    await plant.approveAll();
    const [count, leveller] = await plant.api.items.list();
    expect(count).toMatchObject({ title: 'Move the count to Fridays', owner: 'reviewer', unreviewed: false });
    expect(leveller).toMatchObject({ ticket: { state: 'sent', detail: 'TASK-17' }, overdue: false });

    await plant.api.items.assign({ id: count!.id, owner: 'Stores', due_date: '2027-03-03', due_shift: 'early' });
    await plant.api.items.comment({ id: count!.id, text: 'Asked the planners' });
    plant.pass(200 * DAY);
    expect(await plant.api.items.get(count!)).toMatchObject({
      owner: 'Stores',
      overdue: true,
      comments: [{ author: 'reviewer', text: 'Asked the planners' }],
      mentions: [{ quote: COUNT, outcome: { decision: 'accepted' } }],
    });
    await plant.api.items.close(count!);
    await expect(plant.api.items.close(count!)).rejects.toThrow('already_decided');
    expect(await plant.api.items.list({ ended: true })).toMatchObject([{ id: count!.id, ended_by: 'reviewer' }]);
    expect(await plant.api.items.reopen(count!)).toMatchObject({ state: 'open', owner: 'Stores', ended_at: null });
  });

  test('a hazard or an override is open and unreviewed from the start, and outlives expiry and cancelling', async () => {
    const plant = await openPlant();
    const { run } = await plant.handover([GUARD, COUNT]);
    await plant.handover([
      'action equipment: The level switch is bypassed',
      'action equipment: The bypass valve drips',
    ]);
    await plant.settled(await plant.api.runs.cancel({ id: run.run_id }));
    plant.pass(3 * DAY);
    await plant.catchUp();
    expect(await plant.api.items.list({ site: 'Nord' })).toMatchObject([
      { risk: 'hazard', unreviewed: true },
      { risk: 'override', unreviewed: true },
    ]);
  });

  test('dismissing a hazard ends it, but denying its ticket does not', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover([GUARD, 'suggestion safety: Ice by the door', LEVELLER]);
    await plant.decideRows('dismiss');
    for (const approval of await plant.attention('approval')) await plant.api.attention.deny(approval);
    expect(await plant.api.items.list()).toMatchObject([{ title: 'The guard on line 2 is off', unreviewed: false }]);
  });

  test('two findings in one cue are both raised', async () => {
    const plant = await openPlant();
    const analyze = plant.engine.analyst.analyze.bind(plant.engine.analyst);
    plant.engine.analyst.analyze = async (transcript) => {
      const analysis = await analyze(transcript);
      return { ...analysis, findings: analysis.findings.map((finding) => ({ ...finding, cues: [1] })) };
    };
    await plant.handover([COUNT, GUARD]);
    expect(await plant.rows()).toHaveLength(2);
  });
});

describe('a matter that comes up again', () => {
  test('joins its item, and shows its ticket in place of a second one', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover([LEVELLER]);
    await plant.approveAll();
    await plant.handover([`${LEVELLER}, still`]);
    const { transcript, run } = await plant.handover([`${LEVELLER}, worse now`]);
    expect(run).toMatchObject({ state: 'succeeded', result: { actions_approved: 0, suggestions: 0 } });
    expect(plant.text(run.result!.report_artifact_id)).toContain('3 shifts running; its action: sent');
    expect(await plant.findings(transcript)).toMatchObject([
      { matter: { shifts: 3, ticket: { detail: 'TASK-17' }, history: [{ outcome: { decision: 'approved' } }, {}] } },
    ]);
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 3 }]);
    expect(plant.warehouse.calls()).toHaveLength(1);
  });

  test('is recognised after an upgrade, when its signature is an earlier analyst’s', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover([LEVELLER]);
    await plant.approveAll();
    plant.engine.db.run('UPDATE findings SET signature = ?', JSON.stringify({ meaning: '', terms: [], numbers: [] }));
    await plant.handover([`${LEVELLER}, still`]);
    expect(await plant.attention('approval')).toEqual([]);
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 2 }]);
  });

  test('joins a finding that a reviewer raised, where the analyst had seen none', async () => {
    const plant = await openPlant();
    const { transcript } = await plant.handover(['Dock 4 leveller sticks']);
    await plant.api.findings.raise({ transcript_id: transcript.id, cues: [1], class: 'action', topic: 'equipment' });
    await plant.handover([`${LEVELLER}, still`]);
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 2 }]);
  });

  test('is asked about once, in one window or while the first is undecided', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.store([LEVELLER, COUNT]);
    await plant.handover([`${COUNT}, please`, `${LEVELLER}, still`]);
    expect((await plant.handover([`${LEVELLER}, again`])).run.state).toBe('succeeded');
    expect(await plant.attention('approval')).toMatchObject([{ finding: { matter: { shifts: 3 } } }]);
    expect(await plant.rows()).toMatchObject([{ finding: { matter: { history: [{ quote: `${COUNT}, please` }] } } }]);
  });

  test('is another matter at another site', async () => {
    const plant = await openPlant();
    await plant.handover([COUNT]);
    await plant.handover([COUNT], { site: 'sued' });
    expect(await plant.rows()).toHaveLength(2);
  });

  test.for(['dismissed', 'closed'])('is put to a person again, with its history, once it was %s', async (state) => {
    const plant = await openPlant();
    await plant.handover([COUNT]);
    await plant.decideRows(state === 'closed' ? 'accept' : 'dismiss');
    for (const item of await plant.api.items.list()) await plant.api.items.close(item);
    await plant.handover([COUNT]);
    expect(await plant.rows()).toMatchObject([
      {
        finding: { matter: { shifts: 1, ended_before: { state, ended_by: 'reviewer' }, history: [{ quote: COUNT }] } },
      },
    ]);
    const [ended] = await plant.api.items.list({ ended: true });
    await expect(plant.api.items.reopen(ended!)).rejects.toThrow('has come up again');
  });

  test('replaces an approval that expired, so that only one can become a ticket', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover([LEVELLER]);
    plant.pass(2 * DAY);
    await plant.catchUp();
    await plant.handover([`${LEVELLER}, still`]);
    expect(await plant.attention('approval')).toMatchObject([{ status: 'pending' }]);
  });

  test('gets its first ticket when a suggestion has become work', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover(['suggestion equipment: Dock 4 leveller sticks']);
    await plant.decideRows('accept');
    await plant.handover([LEVELLER]);
    await plant.approveAll();
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 2, ticket: { state: 'sent' } }]);
  });

  test('is still found among many others', async () => {
    const plant = await openPlant();
    await plant.handover([
      COUNT,
      ...Array.from({ length: 300 }, (_, number) => `suggestion process: Move the rack ${number}`),
    ]);
    const { run } = await plant.handover([`${COUNT}, please`, 'suggestion process: Move the rack 212']);
    expect(run.result).toMatchObject({ status: 'success', suggestions: 0 });
  });

  test('proposes closing when it is fixed, until it is reported again or a reviewer keeps it open', async () => {
    const plant = await openPlant();
    const proposed = async () => (await plant.api.items.list())[0]!.closing_proposed;
    await plant.handover([GUARD]);
    await plant.handover(['fixed safety: The guard on line 2 is off, no longer']);
    expect(await proposed()).toBe(true);
    await plant.handover([`${GUARD}, again`]);
    expect(await proposed()).toBe(false);
    await plant.handover(['fixed safety: The guard on line 2 is off, mended']);
    await plant.api.items.confirm((await plant.api.items.list())[0]!);
    expect(await proposed()).toBe(false);
  });
});

describe('a join that may be wrong', () => {
  test('raises a hazard that joins something harmless', async () => {
    const plant = await openPlant({ tickets: true });
    await plant.handover([LEVELLER]);
    await plant.approveAll();
    await plant.handover(['action safety: Dock 4 leveller sticks, and dropped on a foot']);
    expect(await plant.rows()).toMatchObject([{ severity: 'high' }]);
    expect(await plant.api.items.list()).toMatchObject([{ risk: 'hazard', unreviewed: true }]);
    await plant.decideRows('dismiss');
    expect(await plant.api.items.list()).toHaveLength(1);
  });

  test('lets neither dismissing nor closing the first take a later hazard with it', async () => {
    const plant = await openPlant();
    await plant.handover([GUARD]);
    await plant.handover([`${GUARD}, at the other end`]);
    await plant.decideRows('dismiss');
    const [item] = await plant.api.items.list();
    expect(item!.unconfirmed).toEqual(['The guard on line 2 is off, at the other end']);
    await expect(plant.api.items.close(item!)).rejects.toThrow('item_unconfirmed');
    await plant.api.items.confirm(item!);
    expect(await plant.api.items.close(item!)).toMatchObject({ state: 'closed' });
  });

  test("keeps a repeat in view when the first's run is cancelled", async () => {
    const plant = await openPlant();
    const { run } = await plant.handover([COUNT]);
    await plant.handover([`${COUNT}, please`]);
    await plant.settled(await plant.api.runs.cancel({ id: run.run_id }));
    expect(await plant.api.items.list()).toMatchObject([{ unreviewed: true, shifts: 2 }]);
  });

  test('can be split off, and then gets a ticket of its own', async () => {
    const plant = await openPlant({ tickets: true });
    const first = await plant.handover([LEVELLER]);
    await plant.approveAll();
    const { transcript } = await plant.handover([`${LEVELLER}, in hall B`]);
    await expect(plant.api.findings.split((await plant.findings(first.transcript))[0]!)).rejects.toThrow('not joined');
    expect((await plant.api.findings.split((await plant.findings(transcript))[0]!)).matter!.history).toEqual([]);
    await plant.approveAll();
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 1 }, { shifts: 1 }]);
    expect(plant.warehouse.calls()).toHaveLength(2);
  });

  test('can be split from a matter that had ended', async () => {
    const plant = await openPlant();
    await plant.handover([COUNT]);
    await plant.decideRows('dismiss');
    await plant.handover([`${COUNT}, in hall B`]);
    await plant.api.findings.split((await plant.rows())[0]);
    expect((await plant.rows())[0].finding.matter).toMatchObject({ history: [], ended_before: undefined });
  });
});

describe('putting the analyst right', () => {
  test('a missed finding is raised from any cue, masked, and once', async () => {
    const plant = await openPlant({ tickets: true });
    const { transcript } = await plant.handover(['Morning all.', 'Priya says the ladder wobbles.']);
    const missed = { transcript_id: transcript.id, cues: [2], class: 'action' as const, topic: 'safety' as const };
    await expect(plant.api.findings.raise({ ...missed, cues: [3] })).rejects.toThrow('has 2 cues');
    await plant.api.findings.raise({ ...missed, title: "Priya's ladder" });
    await expect(plant.api.findings.raise(missed)).rejects.toThrow('already_decided');
    expect(await plant.api.items.list()).toMatchObject([
      { title: "[name]'s ladder", risk: 'hazard', unreviewed: false },
    ]);
    await plant.approveAll();
    expect(plant.warehouse.calls()[0].body).toContain('[name] says the ladder wobbles.');
  });

  test('a matter that was missed beside a like one gets an item of its own', async () => {
    const plant = await openPlant();
    const { transcript } = await plant.handover([LEVELLER, 'Dock 4 leveller sticks, and its lamp is out']);
    await plant.api.findings.raise({ transcript_id: transcript.id, cues: [2], class: 'action', topic: 'equipment' });
    const [found, missed] = await plant.findings(transcript);
    expect(missed!.matter!.item_id).not.toBe(found!.matter!.item_id);
  });

  test('a change of class decides what was waiting, so that the run ends', async () => {
    const plant = await openPlant({ tickets: true });
    const { transcript, run } = await plant.handover([GUARD, COUNT, 'info quality: Two pallets on hold']);
    const [guard, count, pallets] = await plant.findings(transcript);
    await plant.api.findings.reclassify({ id: guard!.id, class: 'info' });
    await plant.api.findings.reclassify({ id: count!.id, class: 'action' });
    await plant.api.findings.reclassify({ id: pallets!.id, class: 'suggestion', topic: 'safety' });
    expect((await plant.settled(run)).state).toBe('succeeded');
    expect(await plant.api.items.list()).toMatchObject([
      { title: 'Two pallets on hold', risk: 'hazard' },
      { title: 'Move the count to Fridays' },
    ]);
    await plant.approveAll();
    expect(plant.warehouse.calls()).toMatchObject([{ title: 'Move the count to Fridays' }]);
  });
});

test('an override counts as a hazard in the tray and the list of transcripts, whatever its topic', async () => {
  const plant = await openPlant();
  await plant.handover(['action equipment: The level switch on tank 2 is bypassed']);
  expect(await plant.api.app.status()).toMatchObject({ hazards: 1 });
  expect((await plant.api.transcripts.list({})).items).toMatchObject([{ hazards: 1 }]);
});
