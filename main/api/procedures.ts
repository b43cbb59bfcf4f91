import { initTRPC } from '@trpc/server';
import { z } from 'zod';
import { describeFailure, Failure, type FailureData, refusal } from '../base/failure.ts';
import type { Engine } from '../engine.ts';
import type { Role } from '../people/people.ts';

export interface Context {
  engine: Engine;
  via: 'command' | 'window';
  /** The name that decisions and changes are recorded under. */
  actor: string;
  /** A one-time address that lets a browser in. */
  signInUrl(): string;
}

function failureOf(cause: unknown): FailureData {
  return describeFailure(cause instanceof z.ZodError ? refusal(cause) : cause);
}

/** Every error reaches a client as `data: {failure: {code, hint}}`, and never with a stack. */
const trpc = initTRPC.context<Context>().create({
  errorFormatter({ shape, error }) {
    const failure = failureOf(error.cause ?? new Failure('invalid_request', error.message));
    return { code: shape.code, message: failure.hint, data: { failure } };
  },
});

export const { router } = trpc;

/** Anyone at the workstation may read, record and transcribe. */
export const anyone = trpc.procedure.use(async ({ ctx, path, next }) => {
  const outcome = await next();
  const cause = outcome.ok ? undefined : outcome.error.cause;
  if (cause && failureOf(cause).code === 'internal_error') ctx.engine.log.error(`${path} failed`, cause);
  return outcome;
});

/**
 * Refuses with `reviewer_required` or `administrator_required`, on which the window asks for a PIN and calls again.
 * The command line needs none: the operating system's user owns the data folder anyway.
 */
function withRole(role: Role): typeof anyone {
  return anyone.use(({ ctx, type, next }) => {
    if (ctx.via === 'command') return next();
    const { desk } = ctx.engine;
    desk.require(role);
    // The window repeats its queries by itself, so they do not show that anyone is there.
    if (type === 'mutation') desk.noteActivity();
    return next({ ctx: { actor: desk.person?.name ?? ctx.actor } });
  });
}

/** Decides things in Attention. */
export const reviewer = withRole('reviewer');

/** Changes settings, flows and tools, and exports or erases data. */
export const administrator = withRole('administrator');

export const byId = z.object({ id: z.string() });
