import { useQuery } from '@tanstack/react-query';
import { type Outputs, trpc } from '../shared/api.ts';

export type Take = NonNullable<Outputs['recordings']['current']>;

/** The recording under way, or else the last one. */
export function useTake(): Take | undefined {
  const options = trpc.recordings.current.queryOptions(undefined, {
    refetchInterval: ({ state }) => (state.data?.active ? 200 : false),
  });
  return useQuery(options).data ?? undefined;
}
