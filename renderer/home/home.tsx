import type { ReactNode } from 'react';
import { Page } from '../shared/page.tsx';

export default function Home(): ReactNode {
  return <Page title="Shiftscribe">{null}</Page>;
}
