import { describe, expect, test } from 'vitest';
import { DAY } from '../../main/base/clock.ts';
import { COUNT, GUARD, LEVELLER, openPlant } from './support.ts';

const RAMP = 'action equipment: The ramp hangs';
const FRIDAYS = 'suggestion process: Count on Fridays';
const FENCE = 'action safety: The fence is open';

const perhaps = (line: string) => line.replace(': ', ': Perhaps ');

async function openJoinery({ tickets = true } = {}) {
  const plant = await openPlant({ tickets });
  /** A handover, as its first finding. */
  async function report(...lines: string[]) {
    const { transcript, run } = await plant.handover(lines);
    const [finding] = await plant.findings(transcript);
    return { id: finding!.id, item: { id: finding!.matter?.item_id ?? '' }, outcome: finding!.outcome, run };
  }
  return Object.assign(plant, {
    report,
    async join(finding: { id: string }, { item }: { item: { id: string } }) {
      const joined = await plant.api.findings.join({ id: finding.id, item_id: item.id });
      await plant.engine.idle();
      return joined;
    },
    async approve({ outcome }: Awaited<ReturnType<typeof report>>) {
      await plant.api.attention.approve({ id: outcome!.request_id });
      await plant.engine.idle();
    },
    /** The findings that Attention asks about. */
    async asked() {
      return [...(await plant.attention('approval')), ...(await plant.rows())].map(({ finding }) => finding.id);
    },
  });
}

describe('one action stands', () => {
  test('of two approvals the joined one goes, its run ends, and splitting off asks again', async () => {
    const plant = await openJoinery();
    const [first, second] = [await plant.report(LEVELLER), await plant.report(RAMP)];
    expect((await plant.join(second, first)).matter).toMatchObject({ item_id: first.item.id, shifts: 2 });
    expect(await plant.asked()).toEqual([first.id]);
    expect((await plant.settled(second.run)).state).toBe('succeeded');
    expect(plant.engine.audit.list().filter(({ event }) => event === 'item.merged')).toMatchObject([
      { actor: 'reviewer', subject: first.item.id, detail: { item: second.item.id, finding: second.id } },
    ]);

    await plant.api.findings.split(second);
    expect(await plant.asked()).toEqual([first.id, second.id]);
  });

  test.each(['stays', 'moves'])('a ticket whose item %s leaves no approval, until the split', async (side) => {
    const plant = await openJoinery();
    const [sent, waiting] = [await plant.report(LEVELLER), await plant.report(RAMP)];
    await plant.approve(sent);
    const [from, into] = side === 'stays' ? [waiting, sent] : [sent, waiting];
    await plant.join(from, into);
    expect(await plant.asked()).toEqual([]);
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 2, owner: 'reviewer', ticket: { state: 'sent' } }]);

    await plant.api.findings.split(from);
    expect(await plant.asked()).toEqual([waiting.id]);
    expect(plant.warehouse.calls()).toHaveLength(1);
  });

  test('an approved action that has not gone out beats a pending one, and a second such is withdrawn', async () => {
    const plant = await openJoinery();
    const [first, second] = [await plant.report(LEVELLER), await plant.report(RAMP)];
    const third = await plant.report('action equipment: The plate is slow');
    await plant.api.servers.remove({ name: 'tickets' });
    await plant.approve(second);
    await plant.approve(third);
    await plant.join(second, first);
    expect(await plant.asked()).toEqual([]);
    expect((await plant.join(third, first)).outcome!.delivery!.state).toBe('withdrawn');
    expect(await plant.attention('delivery')).toMatchObject([{ request_id: second.outcome!.request_id }]);
  });

  test('a pending approval beats an expired one, which cannot be raised again', async () => {
    const plant = await openJoinery();
    const first = await plant.report(LEVELLER);
    plant.pass(8 * DAY);
    await plant.catchUp();
    const second = await plant.report(RAMP);
    expect(await plant.attention('approval')).toMatchObject([{ status: 'expired' }, { status: 'pending' }]);
    await plant.join(second, first);
    expect(await plant.asked()).toEqual([second.id]);
  });

  test('the ticket of a matter that has ended does not stand for the new one', async () => {
    const plant = await openJoinery();
    const old = await plant.report(RAMP);
    await plant.approve(old);
    await plant.api.items.close(old.item);
    const [first, back] = [await plant.report(LEVELLER), await plant.report(RAMP)];
    await plant.join(back, first);
    expect(await plant.asked()).toEqual([first.id]);
    expect((await plant.api.items.get(first.item)).earlier).toMatchObject([old.item]);
  });
});

describe('rows', () => {
  test('one that has become a mere repeat goes, and its run ends', async () => {
    const plant = await openJoinery();
    const [first, second] = [await plant.report(COUNT), await plant.report(FRIDAYS)];
    await plant.join(second, first);
    expect(await plant.asked()).toEqual([first.id]);
    expect((await plant.settled(second.run)).state).toBe('succeeded');
  });

  test('one goes when an accepted item is joined to it', async () => {
    const plant = await openJoinery();
    const accepted = await plant.report(COUNT);
    await plant.decideRows('accept');
    await plant.join(accepted, await plant.report(FRIDAYS));
    expect(await plant.asked()).toEqual([]);
    expect(await plant.api.items.list()).toMatchObject([{ shifts: 2, owner: 'reviewer' }]);
  });

  test('one stays if nobody is deciding the other item', async () => {
    const plant = await openJoinery();
    const first = await plant.report(COUNT);
    await plant.settled(await plant.api.runs.cancel({ id: first.run.run_id }));
    const second = await plant.report(FRIDAYS);
    await plant.join(second, first);
    expect(await plant.asked()).toEqual([second.id]);
  });
});

describe('a hazard stays in view', () => {
  test('its row stays, and dismissing the lesser half does not end it', async () => {
    const plant = await openJoinery({ tickets: false });
    const [count, guard] = [await plant.report(COUNT), await plant.report(GUARD)];
    await plant.join(guard, count);
    await plant.api.attention.answer({ id: count.outcome!.request_id, dismiss: [count.id] });
    expect(await plant.asked()).toEqual([guard.id]);
    expect(await plant.api.items.list()).toMatchObject([{ risk: 'hazard', unreviewed: true }]);
  });

  test('its approval is the one that stands', async () => {
    const plant = await openJoinery();
    const [leveller, guard] = [await plant.report(LEVELLER), await plant.report(GUARD)];
    await plant.join(guard, leveller);
    expect(await plant.asked()).toEqual([guard.id]);
  });

  test('it is unreviewed in an item that already has a ticket', async () => {
    const plant = await openJoinery();
    const leveller = await plant.report(LEVELLER);
    await plant.approve(leveller);
    await plant.join(await plant.report(GUARD), leveller);
    expect(await plant.asked()).toEqual([]);
    expect(await plant.api.items.list()).toMatchObject([{ risk: 'hazard', unreviewed: true }]);
  });

  test("the reviewer's join needs no confirming, but the analyst's still does", async () => {
    const plant = await openJoinery();
    const [guard, fence] = [await plant.report(GUARD), await plant.report(FENCE)];
    await plant.report(`${FENCE}, again`);
    await plant.join(fence, guard);
    expect(await plant.api.items.list()).toMatchObject([
      { shifts: 3, unreviewed: true, unconfirmed: ['The fence is open, again'] },
    ]);
  });

  test('a sheet that was acknowledged before still names it, and links to the item that it joined', async () => {
    const plant = await openJoinery();
    const [guard, fence] = [await plant.report(GUARD), await plant.report(FENCE)];
    await plant.api.sheet.acknowledge({ site: 'nord', name: 'Night lead' });
    await plant.join(fence, guard);
    const [hazards] = (await plant.api.sheet.current({ site: 'nord' })).sections;
    expect(hazards!.lines).toContainEqual(
      expect.objectContaining({ title: 'The fence is open', item_id: guard.item.id }),
    );
  });
});

test('an item moves whole, with all that people have entered', async () => {
  const plant = await openJoinery();
  const [first, second] = [await plant.report(COUNT), await plant.report(FRIDAYS)];
  await plant.decideRows('accept');
  const repeat = await plant.report(`${FRIDAYS}, please`);
  await plant.report('fixed process: Count on Fridays');
  await plant.api.items.assign({ ...second.item, owner: 'Stores' });
  await plant.api.items.comment({ ...second.item, text: 'Asked the planners' });
  await plant.join(repeat, first);
  expect(await plant.api.items.list()).toMatchObject([{ ...first.item, shifts: 3, closing_proposed: false }]);
  expect(await plant.api.items.get(first.item)).toMatchObject({
    mentions: [{ role: 'first' }, { outcome: { decision: 'accepted' } }, { role: 'repeat' }, { role: 'fix' }],
    comments: [{ text: 'Asked the planners' }, { text: expect.stringContaining('owner: Stores') }],
  });
});

test('a refusal says why, and changes nothing', async () => {
  const plant = await openJoinery();
  const [guard, fence] = [await plant.report(GUARD), await plant.report(FENCE)];
  const [elsewhere] = await plant.findings((await plant.handover([RAMP], { site: 'sued' })).transcript);
  await expect(plant.join(guard, guard)).rejects.toThrow('already belongs');
  await expect(plant.join(elsewhere!, guard)).rejects.toThrow("another site's");
  await expect(plant.join(await plant.report('info logistics: Forty loads'), guard)).rejects.toThrow('no item');
  await expect(plant.join(guard.item, fence)).rejects.toThrow('no such finding');
  await expect(plant.join(guard, { item: fence })).rejects.toThrow('no such item');
  await plant.api.items.close(fence.item);
  await expect(plant.join(guard, fence)).rejects.toThrow('The item to join was closed. Reopen');
  await expect(plant.join(fence, guard)).rejects.toThrow("This finding's item was closed. Reopen");
  expect(await plant.asked()).toHaveLength(3);
});

describe('a possible match', () => {
  test('is offered with its ticket and not joined, while both items last', async () => {
    const plant = await openJoinery();
    const first = await plant.report(LEVELLER);
    await plant.approve(first);
    const [second, other] = [await plant.report(perhaps(LEVELLER)), await plant.report(RAMP)];
    expect(await plant.asked()).toEqual([second.id, other.id]);
    expect(await plant.api.findings.lookalike(second)).toMatchObject({ ...first.item, ticket: { detail: 'TASK-17' } });
    expect(await plant.api.findings.lookalike(first)).toMatchObject(second.item);
    for (const either of [first, second])
      expect((await plant.api.findings.lookalike(either))!.join).toEqual({ id: second.id, item_id: first.item.id });
    expect(await plant.api.findings.lookalike(other)).toBeNull();
    expect(await plant.api.items.joinable(other.item)).toMatchObject([first.item, second.item]);

    await plant.api.items.close(first.item);
    expect(await plant.api.findings.lookalike(second)).toBeNull();
    expect(await plant.api.findings.lookalike(first)).toBeNull();
  });

  test('never comes from the same transcript or another site', async () => {
    const plant = await openJoinery();
    await plant.handover([LEVELLER], { site: 'sued' });
    expect(await plant.api.findings.lookalike(await plant.report(perhaps(LEVELLER), LEVELLER))).toBeNull();
  });
});
