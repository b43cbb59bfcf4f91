import { Button, Menu } from '@mantine/core';
import { IconDownload, IconPrinter } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../shared/api.ts';
import { saveAs } from '../shared/links.ts';
import { useText } from './messages.ts';

export function ExportMenu({ id, isTimed }: { id: string; isTimed: boolean }): ReactNode {
  const t = useText();
  const { mutate } = useMutation(
    trpc.cues.export.mutationOptions({ onSuccess: ({ name, text }) => saveAs(name, text) }),
  );
  const formats = isTimed ? (['txt', 'md', 'vtt', 'srt'] as const) : (['txt', 'md'] as const);
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={18} />}>
          {t('export')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown className="no-print">
        {formats.map((format) => (
          <Menu.Item key={format} onClick={() => mutate({ id, format })}>
            {t(format)}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<IconPrinter size={18} />} onClick={() => window.print()}>
          {t('print')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
