import { z } from 'zod';
import { stateOf } from '../../custody/state.ts';
import { administrator, anyone, router } from '../procedures.ts';

/** The folder and the schedule are the `backup_*` settings. */
export const backups = router({
  /** Newest first. `error` is why the last one failed. */
  list: anyone.query(({ ctx: { engine } }) => ({
    folder: engine.custody.backups.folder,
    error: stateOf(engine.db).backup_error,
    items: engine.custody.backups.list(),
  })),

  /** Answers when it is complete. */
  take: administrator.mutation(({ ctx }) => ctx.engine.custody.backUp(ctx.actor)),

  /** Answers when the engine runs on the restored data. The window should then load everything again. */
  restore: administrator
    .input(z.object({ path: z.string() }))
    .mutation(({ ctx, input }) => ctx.engine.custody.restore(input.path, ctx.actor)),
});
