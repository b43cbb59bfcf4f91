import { examine } from '../../doctor/checks.ts';
import { anyone, router } from '../procedures.ts';

export const doctor = router({
  /** A mutation, since it starts every server and opens the microphone for a moment. */
  examine: anyone.mutation(async ({ ctx }) => {
    const checks = await examine(ctx.engine);
    return { ok: checks.every(({ status }) => status !== 'failed'), checks };
  }),
});
