import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { isHazard, isOnItsWay, useRows } from './rows.ts';

/** How many rows need a person, in red while one is a hazard. */
export function AttentionCount(): ReactNode {
  const rows = useRows().data?.filter((row) => !isOnItsWay(row)) ?? [];
  return (
    rows.length > 0 && (
      <Badge variant="filled" radius="xl" color={rows.some(isHazard) ? 'red' : 'indigo'}>
        {rows.length}
      </Badge>
    )
  );
}
