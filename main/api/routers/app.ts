import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { VERSION } from '../../base/package.ts';
import { attentionCounts } from '../attention-entries.ts';
import { anyone, router } from '../procedures.ts';

export const app = router({
  about: anyone.query(({ ctx }) => ({ version: VERSION, data_folder: ctx.engine.dataFolder, actor: ctx.actor })),

  /** For the tray, which asks every few seconds. */
  status: anyone.query(({ ctx: { engine } }) => ({ ...attentionCounts(engine), recording: engine.recorder.isActive })),

  signInUrl: anyone.mutation(({ ctx }) => ctx.signInUrl()),

  /** Fires when anything stored has changed, at most four times a second. The window then asks again for what it shows. */
  changes: anyone.subscription(async function* ({ ctx: { engine }, signal }) {
    let commits = 0;
    const count = (): number => commits++;
    engine.db.on('commit', count);
    try {
      for (;;) {
        const reported = commits;
        yield reported;
        if (commits === reported) await once(engine.db, 'commit', { signal });
        await setTimeout(250, undefined, { signal });
      }
    } finally {
      engine.db.off('commit', count);
    }
  }),
});
