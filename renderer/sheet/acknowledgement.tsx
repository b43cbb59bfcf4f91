import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { SheetView } from '../../main/api/sheet-view.ts';
import { useFormat } from '../shared/format.ts';
import { useText } from './messages.ts';

export function Acknowledgement({ sheet: { acknowledged } }: { sheet: SheetView }): ReactNode {
  const t = useText();
  const format = useFormat();
  return (
    <Text span inherit fw={550} c={`var(--mantine-color-${acknowledged ? 'green' : 'orange'}-text)`}>
      {acknowledged
        ? t('acknowledged', { name: acknowledged.by, time: format.dateTime(acknowledged.at) })
        : t('notAcknowledged')}
    </Text>
  );
}
