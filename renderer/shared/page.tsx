import { ActionIcon, Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconArrowLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useCommonText } from './messages.ts';

interface HeaderProps {
  title: string;
  description?: ReactNode;
  /** The route one level up. */
  back?: string;
  /** Buttons at the right. They are not printed. */
  actions?: ReactNode;
}

export function PageHeader({ title, description, back, actions }: HeaderProps): ReactNode {
  const t = useCommonText();
  useDocumentTitle(`${title} · Shiftscribe`);
  return (
    <Group gap="sm" wrap="nowrap" mih={42}>
      {back && (
        <ActionIcon component={Link} href={back} aria-label={t('back')} className="no-print">
          <IconArrowLeft size={20} />
        </ActionIcon>
      )}
      <Box flex={1} miw={0}>
        <Title order={1} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
        {description && (
          <Text component="div" c="dimmed">
            {description}
          </Text>
        )}
      </Box>
      <Group gap="xs" wrap="nowrap" className="no-print">
        {actions}
      </Group>
    </Group>
  );
}

/** A screen that scrolls as one column. */
export function Page({ children, ...header }: HeaderProps & { children: ReactNode }): ReactNode {
  return (
    <Stack gap="lg" maw={1080} mx="auto" px="xl" py="lg">
      <PageHeader {...header} />
      {children}
    </Stack>
  );
}
