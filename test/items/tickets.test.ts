import { expect, test } from 'vitest';
import { HOUR } from '../../main/base/clock.ts';
import { openMailServer, openWebhook, SECRET } from '../ticket-mcp/receivers.ts';
import { GUARD, LEVELLER, openPlant } from './support.ts';

async function plantWithWebhook(choices = {}) {
  const [plant, hook] = await Promise.all([openPlant(), openWebhook()]);
  await plant.api.tickets.setUp({ destination: hook.destination, ...choices });
  return { plant, hook };
}

test('one call sets it up; approved actions then arrive masked, and its secrets never come back', async () => {
  const { plant, hook } = await plantWithWebhook();
  await plant.restart();
  await plant.handover([`${LEVELLER}, says Priya`]);
  await plant.approveAll();
  expect(hook.posts).toMatchObject([{ body: { site: 'nord', title: 'Dock 4 leveller sticks, says [name]' } }]);
  expect(JSON.stringify(hook.posts)).not.toContain('Priya');
  expect(await plant.api.items.list()).toMatchObject([{ ticket: { state: 'sent', detail: '{"key":"OPS-42"}' } }]);
  const shown = [
    plant.api.tickets.get(),
    plant.api.servers.list(),
    plant.api.settings.get(),
    plant.engine.audit.list({ tool_calls: true }),
  ];
  expect(JSON.stringify(await Promise.all(shown.map(async (value) => value)))).not.toContain(SECRET);

  expect(await plant.api.tickets.turnOff()).toMatchObject({ destination: null });
  await plant.handover([GUARD]);
  expect(await plant.rows()).toHaveLength(1);
});

test('an action waits while the webhook is down, and goes out once when it is back', async () => {
  const { plant, hook } = await plantWithWebhook();
  await plant.handover([LEVELLER, GUARD]);
  await hook.stop();
  await plant.approveAll();
  const waiting = { state: 'waiting', detail: expect.stringContaining('Nothing was sent') };
  expect(await plant.attention('delivery')).toMatchObject([waiting, waiting]);
  await hook.start();
  await plant.catchUp();
  await plant.catchUp();
  expect(hook.posts).toHaveLength(2);
});

test('a post that may have arrived waits for a person, and is never sent again by itself', async () => {
  const { plant, hook } = await plantWithWebhook();
  hook.answer = (_response, request) => request.socket.destroy();
  await plant.handover([LEVELLER]);
  await plant.approveAll();
  await plant.catchUp();
  expect(await plant.attention('delivery')).toMatchObject([{ state: 'unknown' }]);
  expect(hook.posts).toHaveLength(1);
});

test('a hazard that nobody decides in time is reported once, if the administrator has chosen that', async () => {
  const { plant, hook } = await plantWithWebhook();
  const later = async (hours: number) => {
    plant.pass(hours * HOUR);
    await plant.catchUp();
    return hook.posts.map(({ body }) => body.title);
  };
  await plant.handover([`${GUARD}, says Priya`, 'suggestion safety: Ice by the door', LEVELLER]);
  await plant.decideRows('accept');
  expect(await later(3)).toEqual([]);
  await plant.api.tickets.setUp({ report_hazards_after_hours: 4 });
  expect(await later(0)).toEqual([]);
  expect(await later(1)).toEqual(['Undecided hazard: The guard on line 2 is off, says [name]']);
  await plant.handover([`${GUARD}, still`]);
  await plant.restart();
  expect(await later(48)).toHaveLength(1);
});

test('a joined hazard is reported if the one that it joined was dismissed', async () => {
  const { plant, hook } = await plantWithWebhook({ report_hazards_after_hours: 4 });
  await plant.handover(['suggestion safety: Ice by the door']);
  await plant.handover(['suggestion safety: Ice by the door, of hall B']);
  await plant.decideRows('dismiss');
  plant.pass(4 * HOUR);
  await plant.catchUp();
  expect(hook.posts).toMatchObject([{ body: { title: 'Undecided hazard: Ice by the door, of hall B' } }]);
});

test('a test e-mail tells how it went, and leaves nothing waiting', async () => {
  const [plant, mail] = await Promise.all([openPlant(), openMailServer()]);
  await expect(plant.api.tickets.test()).rejects.toThrow('tickets_not_set_up');
  await expect(plant.api.tickets.setUp({ destination: { ...mail.destination, to: ['works'] } })).rejects.toThrow(
    'e-mail address',
  );
  expect(await plant.api.tickets.setUp({ destination: mail.destination })).toMatchObject({
    destination: { by: 'email', to: ['works@example.com'] },
  });
  expect(await plant.api.tickets.test()).toEqual({ state: 'sent', detail: 'Sent by e-mail.' });
  await mail.stop();
  expect(await plant.api.tickets.test()).toMatchObject({ state: 'waiting' });
  expect(await plant.api.attention.list()).toEqual([]);
  expect(mail.messages).toHaveLength(1);
});
