import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LABELS, openSite, scratchFolder } from '../support/site.ts';
import { decideAll, OTHER, record, siteWithTickets } from './support.ts';

test('everything comes out as plain files, with the decisions', async () => {
  const site = await siteWithTickets();
  const { id } = await record(site, OTHER);
  await site.run();
  await decideAll(site);
  const { folder } = await site.api.custody.export({ folder: join(scratchFolder(), 'new') });
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');

  const described = read('artifacts.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(described[0].file).toBe(`nord/2027-03/2027-03-01 nord-late ${id.slice(0, 8)}.vtt`);
  expect(described.map(({ file }) => statSync(join(folder, file)).size)).toEqual(
    described.map((one) => one.size_bytes),
  );
  expect(described).toHaveLength(4);
  expect(read('findings.csv')).toMatch(/"Pump nine leaks oil".*"approved","reviewer".*"sent","TASK-17"/);
  expect(read('items.csv')).toContain('"nord","open","reviewer"');
});

test('no label or name makes a file leave the folder, clash, or become something to run', async () => {
  const site = await openSite();
  const parent = scratchFolder();
  const labels = ['..', '../../up', 'con', 'a:b*?', '語'.repeat(128)];
  for (const label of labels) {
    const files = ['run.exe', 'RUN.exe'].map((name) => ({ name, base64: btoa('All quiet.') }));
    await site.api.transcripts.import({ ...LABELS, site: label, files });
  }
  await site.api.custody.export({ folder: join(parent, 'a', 'b') });
  const files = globSync('**/*.txt', { cwd: parent });
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(10);
  for (const file of files) expect(file).toMatch(/^a\/b\/(?!con\/)[^/:*?]+\/2027-03\/[^/]+$/);
});

test('a folder that is in use, or inside the data folder, is refused', async () => {
  const site = await openSite();
  for (const folder of [site.warehouse.folder + '/..', join(site.engine.dataFolder, 'out'), 'relative']) {
    await expect(site.api.custody.export({ folder })).rejects.toThrow('export_folder_unusable');
  }
});
