import { ruleSchema } from '../../tools/rules.ts';
import { administrator, anyone, byId, router } from '../procedures.ts';

export const rules = router({
  list: anyone.query(({ ctx }) => ctx.engine.rules.list()),
  add: administrator.input(ruleSchema).mutation(({ ctx, input }) => ctx.engine.rules.add(input, ctx.actor)),
  remove: administrator.input(byId).mutation(({ ctx, input }) => ctx.engine.rules.remove(input.id, ctx.actor)),
});
