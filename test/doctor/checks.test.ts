import { expect, test } from 'vitest';
import { openSite, scratchFolder } from '../support/site.ts';

test('it names what is wrong, each with its next step', async () => {
  const site = await openSite({ modelsFolder: scratchFolder() });
  await site.api.servers.add({ name: 'tickets', address: site.warehouse.address });
  site.warehouse.behave({ down: true });
  const { ok, checks } = await site.api.doctor.examine();
  const saying = (status: string, text: string) => ({ status, message: expect.stringContaining(text) });

  expect(ok).toBe(false);
  expect(Object.fromEntries(checks.map((check) => [check.name, check]))).toMatchObject({
    'model minilm': saying('failed', 'shiftscribe models download minilm'),
    microphone: { status: expect.stringMatching(/ok|warning/) },
    'server audio-mcp': { status: 'ok' },
    'server tickets': saying('failed', 'the ticket database is offline. Check its command.'),
    database: { status: 'ok' },
    backups: saying('warning', 'shiftscribe backups take'),
    retention: { status: 'ok' },
  });
});
