import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCommonText } from './messages.ts';

interface Pages {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

export function ShowMore({ query }: { query: Pages }): ReactNode {
  const t = useCommonText();
  if (!query.hasNextPage) return null;
  return (
    <Button variant="default" mx="auto" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      {t('showMore')}
    </Button>
  );
}
