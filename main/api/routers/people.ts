import { z } from 'zod';
import { personSchema } from '../../people/people.ts';
import { administrator, anyone, router } from '../procedures.ts';

const byName = z.object({ name: z.string() });

export const people = router({
  list: anyone.query(({ ctx }) => ctx.engine.people.list()),

  /** Who is signed in, and for how much longer if they do nothing. */
  desk: anyone.query(({ ctx: { engine } }) => ({
    person: engine.desk.person ?? null,
    milliseconds_left: engine.desk.millisecondsLeft,
    may_administer: engine.desk.allows('administrator'),
  })),

  signIn: anyone
    .input(byName.extend({ pin: z.string().max(64) }))
    .mutation(({ ctx, input }) => ctx.engine.desk.signIn(input.name, input.pin)),

  signOut: anyone.mutation(({ ctx }) => ctx.engine.desk.signOut()),

  add: administrator.input(personSchema).mutation(async ({ ctx: { engine, actor, via }, input }) => {
    const person = await engine.people.add(input, actor);
    // The first administrator has just typed their PIN, and is in the middle of setting up.
    if (via === 'window' && engine.people.list().length === 1) await engine.desk.signIn(input.name, input.pin);
    return person;
  }),

  change: administrator
    .input(personSchema.partial({ role: true, pin: true }))
    .mutation(({ ctx, input }) => ctx.engine.people.change(input, ctx.actor)),

  remove: administrator.input(byName).mutation(({ ctx, input }) => ctx.engine.people.remove(input.name, ctx.actor)),

  removeEveryone: administrator.mutation(({ ctx }) => ctx.engine.people.removeEveryone(ctx.actor)),
});
