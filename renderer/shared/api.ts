import { MutationCache, QueryClient } from '@tanstack/react-query';
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink } from '@trpc/client';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import type { ApiRouter } from '../../main/api/router.ts';
import { pinLink } from '../people/pin-request.ts';
import { notifyFailure } from './failures.ts';

export type { Inputs, Outputs } from '../../main/api/router.ts';

const url = '/api/trpc';

/** A small mutation from a page that is being closed, such as a decision that was held for undoing, must outlive it. */
function isLastWord({ body }: { body?: unknown } = {}): boolean {
  return document.hidden && typeof body === 'string' && body.length < 16_000;
}

/** For a call outside a component. A screen uses `trpc` with `useQuery` and `useMutation`. */
export const api = createTRPCClient<ApiRouter>({
  links: [
    pinLink,
    splitLink({
      condition: ({ type }) => type === 'subscription',
      true: httpSubscriptionLink({ url }),
      false: httpLink({ url, fetch: (address, init) => fetch(address, { ...init, keepalive: isLastWord(init) }) }),
    }),
  ],
});

export const queryClient = new QueryClient({
  // The engine is on this machine, so it answers while the browser thinks that it is offline.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
  mutationCache: new MutationCache({
    onSuccess: () => void refresh(),
    onError(error, _input, _result, mutation) {
      if (!mutation.meta?.showsFailure) notifyFailure(error);
    },
  }),
});

export const trpc = createTRPCOptionsProxy<ApiRouter>({ client: api, queryClient });

/** Asks again for everything on screen. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries();
}
