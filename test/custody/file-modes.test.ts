import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSite, scratchFolder } from '../support/site.ts';

test.skipIf(process.platform === 'win32')(
  'in a folder that others can open, they can read nothing, even after a restore',
  async () => {
    const dataFolder = scratchFolder();
    chmodSync(dataFolder, 0o755);
    const site = await openSite({ dataFolder });
    const readable = () =>
      ['shiftscribe.db', 'shiftscribe.db-wal', 'audio', 'runs'].filter(
        (name) => statSync(join(dataFolder, name)).mode & 0o077,
      );
    await site.enableEvaluation();
    await site.run();
    expect(readable()).toEqual([]);
    await site.api.backups.restore(await site.api.backups.take());
    expect(readable()).toEqual([]);
  },
);
