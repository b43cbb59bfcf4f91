import { type ComponentType, lazy } from 'react';
import Attention from '../attention/attention.tsx';
import Home from '../home/home.tsx';
import Items from '../items/items.tsx';
import Sheet from '../sheet/sheet.tsx';
import Transcript from '../transcripts/transcript.tsx';
import Transcripts from '../transcripts/transcripts.tsx';

/**
 * A screen is its module's default export, and reads its parameters with `useParams`. The first match wins.
 * The screens of every shift come with the page, and the others on their first visit.
 */
export const ROUTES: Record<string, ComponentType> = {
  '/': Home,
  '/items': Items,
  '/items/ended': Items,
  '/items/:id': lazy(() => import('../items/item.tsx')),
  '/sheet/:id?': Sheet,
  '/reports': lazy(() => import('../reports/reports.tsx')),
  '/reports/trends': lazy(() => import('../reports/reports.tsx')),
  '/reports/:id': lazy(() => import('../reports/report.tsx')),
  '/flows': lazy(() => import('../flows/flows.tsx')),
  '/flows/runs/:id': lazy(() => import('../flows/run.tsx')),
  '/flows/:slug/:tab?': lazy(() => import('../flows/flow.tsx')),
  '/tools/:tab?': lazy(() => import('../tools/tools.tsx')),
  '/settings/notice': lazy(() => import('../settings/notice/notice.tsx')),
  '/settings/receipts/:id': lazy(() => import('../settings/data/receipt.tsx')),
  '/settings/:tab?': lazy(() => import('../settings/settings.tsx')),
  '/attention/:view?': Attention,
  '/transcribe': lazy(() => import('../transcribe/transcribe.tsx')),
  '/transcripts': Transcripts,
  '/transcripts/:id/:cue?': Transcript,
  '/transcripts/:id/find/:words': Transcript,
};
