import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Failure } from '../../main/base/failure.ts';
import { fileLog } from '../../main/base/log.ts';
import { traces } from '../custody/support.ts';
import { fakeAnalyst } from '../support/fake-analyst.ts';
import { openSite, scratchFolder } from '../support/site.ts';

test('it keeps five files, the newest under its own name', () => {
  const folder = scratchFolder();
  const log = fileLog(join(folder, 'log'), 200);
  for (let count = 0; count < 100; count++) log.info('Counted', { count });
  expect(readdirSync(folder)).toEqual(['log', 'log.1', 'log.2', 'log.3', 'log.4']);
  expect(readFileSync(join(folder, 'log'), 'utf8')).toContain('"count":99');
});

test("an error leaves its type, code and stack, and nothing of its message or its cause's", () => {
  const file = join(scratchFolder(), 'log');
  const log = fileLog(file);
  log.error('Failed', new Failure('tool_failed', 'Bearer secret\n    at secret o’clock', { cause: 'secret' }));
  log.error('Failed', 'secret');
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('secret');
  expect(text).toMatch(/"code":"tool_failed","stack":\["at .*log\.test\.ts/);
});

test('a bug that quotes a transcript leaves its words neither in the log nor with the run', async () => {
  const site = await openSite({
    analyst: { ...fakeAnalyst(), analyze: async ({ cues }) => JSON.parse(cues[0]!.text) },
  });
  await site.enableEvaluation();
  const { id } = await site.deposit(['Zqgossip']);
  expect(await site.run()).toMatchObject({ state: 'failed', error: { code: 'internal_error' } });
  await site.api.custody.erase({ id });
  expect(readFileSync(join(site.engine.dataFolder, 'shiftscribe.log'), 'utf8')).toContain('SyntaxError');
  expect(traces(site.engine.dataFolder)).toEqual([]);
});
