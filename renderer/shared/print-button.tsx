import { Button } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useCommonText } from './messages.ts';

export function PrintButton(): ReactNode {
  const t = useCommonText();
  return (
    <Button variant="default" leftSection={<IconPrinter size={18} />} onClick={() => print()}>
      {t('print')}
    </Button>
  );
}
