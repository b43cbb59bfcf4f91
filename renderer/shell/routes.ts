import { type ComponentType, lazy } from 'react';

/** A screen is its module's default export, and reads its parameters with `useParams`. The first match wins. */
export const ROUTES: Record<string, ComponentType> = {
  '/': lazy(() => import('../home/home.tsx')),
};
