import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSite, scratchFolder } from '../support/site.ts';

const RECORDING = join(import.meta.dirname, '../fixtures/handover.ogg');

test('a recording that waits for its consent basis is on the sheet, and once kept is not asked about again', async () => {
  // With no models, each run fails once our audio server has the file.
  const site = await openSite({ modelsFolder: scratchFolder() });
  await site.settled(await site.api.transcripts.transcribeFile({ path: RECORDING, site: 'nord', shift: 'late' }));
  expect((await site.api.sheet.current({ site: 'nord' })).unevaluated).toMatchObject([{ shift: 'late' }]);

  const [{ id }] = await site.attention('question');
  const failed = await site.settled(await site.api.attention.answer({ id, text: 'agreed' }));
  site.engine.runner.retry(failed.run_id, 'lead');
  await site.settled(await site.api.runs.cancel({ id: failed.run_id }));

  const [kept] = await site.api.recordings.kept();
  const again = await site.settled(await site.api.recordings.transcribe(kept!));
  expect(again.run_id).not.toBe(failed.run_id);
  expect(again.result).toMatchObject({ reason: 'model_missing', site: 'nord', shift: 'late', consent_basis: 'agreed' });
});
