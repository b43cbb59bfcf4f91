import type { TRPCLink } from '@trpc/client';
import { observable, observableToPromise } from '@trpc/server/observable';
import { create } from 'zustand';
import type { ApiRouter } from '../../main/api/router.ts';
import { failureOf } from '../shared/failures.ts';

export type Role = 'reviewer' | 'administrator';

interface PinRequest {
  /** Set while the prompt is open. */
  role?: Role;
  /** Calls that wait to hear whether someone signed in. */
  waiting: ((signedIn: boolean) => void)[];
}

const ROLES: Record<string, Role> = { reviewer_required: 'reviewer', administrator_required: 'administrator' };

export const usePinRequest = create<PinRequest>(() => ({ waiting: [] }));

/** Calls that ask at the same time share one prompt. */
export function askForPin(role: Role): Promise<boolean> {
  return new Promise((resolve) =>
    usePinRequest.setState((request) => ({ role: request.role ?? role, waiting: [...request.waiting, resolve] })),
  );
}

export function answerPinRequest(signedIn: boolean): void {
  const { waiting } = usePinRequest.getState();
  usePinRequest.setState({ role: undefined, waiting: [] });
  for (const resolve of waiting) resolve(signedIn);
}

/** A call that is refused for want of a PIN has done nothing, so it is made again once someone has signed in. */
export async function withPin<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    const role = ROLES[failureOf(error).code];
    if (!role || !(await askForPin(role))) throw error;
    return withPin(call);
  }
}

/** Only for mutations: queries are repeated with nobody there. */
export const pinLink: TRPCLink<ApiRouter> =
  () =>
  ({ op, next }) => {
    if (op.type !== 'mutation') return next(op);
    return observable((observer) => {
      withPin(() => observableToPromise(next(op))).then(
        (result) => {
          observer.next(result);
          observer.complete();
        },
        (error) => observer.error(error),
      );
    });
  };
