import { initTRPC } from '@trpc/server';
import { z } from 'zod';
import { describeFailure, Failure, type FailureData, refusal } from '../base/failure.ts';
import type { Engine } from '../engine.ts';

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

/** Decides things in Attention. */
export const reviewer = anyone;

/** Changes settings, flows and tools, and exports or erases data. */
export const administrator = anyone;

export const byId = z.object({ id: z.string() });
