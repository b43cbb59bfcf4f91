import { create } from 'zustand';
import type { Outputs } from '../shared/api.ts';

type Offers = Outputs['corrections']['save']['offers'] | undefined;

/** Terms for the vocabulary, by the version whose corrections gave them. */
export const useOffers = create<Record<string, Offers>>(() => ({}));

export function setOffers(id: string, offers: Offers): void {
  useOffers.setState({ [id]: offers });
}
