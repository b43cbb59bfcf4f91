import { z } from 'zod';
import type { Engine } from '../../engine.ts';
import { destinationSchema, type ShownDestination } from '../../items/ticket-destination.ts';
import { settingsSchema } from '../../settings/schema.ts';
import { administrator, anyone, router } from '../procedures.ts';

export interface TicketsView {
  /** Null while it is off. Secrets never come back. */
  destination: ShownDestination | null;
  report_hazards_after_hours: number | null;
}

function ticketsView({ tickets, settings }: Engine): TicketsView {
  return { destination: tickets.destination, report_hazards_after_hours: settings.values.report_hazards_after_hours };
}

export const tickets = router({
  get: anyone.query(({ ctx }) => ticketsView(ctx.engine)),

  /** What is left out stays as it is. */
  setUp: administrator
    .input(
      z.object({
        destination: destinationSchema.optional(),
        report_hazards_after_hours: settingsSchema.shape.report_hazards_after_hours.unwrap().optional(),
      }),
    )
    .mutation(async ({ ctx: { engine, actor }, input: { destination, report_hazards_after_hours: hours } }) => {
      if (destination) await engine.tickets.setUp(destination, actor);
      if (hours !== undefined) engine.tickets.reportHazardsAfter(hours, actor);
      return ticketsView(engine);
    }),

  test: administrator.mutation(({ ctx }) => ctx.engine.tickets.test(ctx.actor)),

  turnOff: administrator.mutation(async ({ ctx: { engine, actor } }) => {
    await engine.tickets.turnOff(actor);
    return ticketsView(engine);
  }),
});
