import { Box, Card, Group, Stack, Text, Title } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { Link } from 'wouter';
import classes from './section.module.css';

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** One subject of a page, under a heading of its own. */
export function Section({ title, description, actions, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap="sm">
      <Row actions={actions}>
        <Title order={2} id={id}>
          {title}
        </Title>
        {description && (
          <Text c="dimmed" textWrap="pretty">
            {description}
          </Text>
        )}
      </Row>
      {children}
    </Stack>
  );
}

/** A card whose children are divided by hairlines. */
export function Rows({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card padding={0} className={classes.rows}>
      {children}
    </Card>
  );
}

/** In place of `Rows`, when a section has none. */
export function NoRows({ children }: { children: string }): ReactNode {
  return (
    <Rows>
      <Text c="dimmed">{children}</Text>
    </Rows>
  );
}

/** Words at the left, and what can be done at the right. */
export function Row({ children, actions }: { children: ReactNode; actions?: ReactNode }): ReactNode {
  return (
    <Group wrap="nowrap">
      <Box flex={1} miw={0} className={classes.words}>
        {children}
      </Box>
      <Group gap="xs" wrap="nowrap" flex="none">
        {actions}
      </Group>
    </Group>
  );
}

/** A row that leads somewhere. Its `actions` are only shown, not pressed. */
export function LinkRow({
  actions,
  children,
  ...link
}: ComponentProps<typeof Row> & { href: string; onClick?: () => void }): ReactNode {
  return (
    <Link {...link} className={classes.link}>
      <Row
        actions={
          <>
            {actions}
            <IconChevronRight size={18} color="var(--mantine-color-dimmed)" />
          </>
        }
      >
        {children}
      </Row>
    </Link>
  );
}

/** Keeps technical detail out of the way until it is asked for. */
export function Fold({ label, open, children }: { label: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details className={classes.fold} open={open}>
      <summary>{label}</summary>
      <Stack gap="sm" pb="xs">
        {children}
      </Stack>
    </details>
  );
}
