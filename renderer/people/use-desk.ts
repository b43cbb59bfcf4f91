import { useQuery } from '@tanstack/react-query';
import { type Outputs, trpc } from '../shared/api.ts';

/** Who is signed in. It is asked again when their time runs out. */
export function useDesk(): Outputs['people']['desk'] | undefined {
  return useQuery(
    trpc.people.desk.queryOptions(undefined, {
      refetchInterval: ({ state: { data } }) => (data?.person ? data.milliseconds_left + 100 : false),
    }),
  ).data;
}
