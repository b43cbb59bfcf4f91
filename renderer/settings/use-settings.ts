import { useMutation, useSuspenseQuery } from '@tanstack/react-query';
import { type Inputs, type Outputs, trpc } from '../shared/api.ts';

export type Settings = Outputs['settings']['get'];
export type Site = Settings['sites'][number];

export function useSettings(): Settings {
  return useSuspenseQuery(trpc.settings.get.queryOptions()).data;
}

/** For a control that saves as it is changed. */
export function useChangeSettings(): (changes: Inputs['settings']['change']) => void {
  return useMutation(trpc.settings.change.mutationOptions()).mutate;
}
