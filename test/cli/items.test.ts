import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { scratchFolder } from '../support/site.ts';
import { siteIn } from '../support/workstation.ts';

test('a finding is joined to another item, once', async () => {
  const folder = scratchFolder();
  const site = await siteIn(folder, Date.now());
  await site.enableEvaluation();
  await site.deposit(['action safety: The guard on line 2 is off'], { shift: 'early' });
  const transcript = await site.deposit(['action safety: The fence is open']);
  await site.run();
  const finding = site.engine.findings.of(transcript.id)[0]!;
  const item = (await site.api.items.list()).find(({ title }) => title.includes('guard'))!;
  await site.engine.close();

  const { run, json } = commandLine(join(folder, 'data'));
  expect((await run('items', 'join', finding.id, item.id)).stdout).toContain(`item ${item.id} is open`);
  expect((await json('items', 'list')).value).toMatchObject([{ id: item.id, shifts: 2 }]);
  expect(await run('items', 'join', finding.id, item.id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already belongs to that item'),
  });
});
