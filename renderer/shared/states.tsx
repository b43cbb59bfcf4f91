import { Alert, Button, Center, Group, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconAlertCircle, IconFileOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { failureOf, failureTitle, GONE } from './failures.ts';
import { useLanguage } from './i18n.ts';
import { useCommonText } from './messages.ts';

export function Loading(): ReactNode {
  const t = useCommonText();
  return (
    <Center py={80} role="status" aria-label={t('loading')}>
      <Loader color="gray" type="dots" />
    </Center>
  );
}

interface EmptyProps {
  icon: Icon;
  title: string;
  description?: string;
  /** What to do about it. */
  children?: ReactNode;
}

export function Empty({ icon: EmptyIcon, title, description, children }: EmptyProps): ReactNode {
  return (
    <Stack align="center" ta="center" gap="xs" maw={460} mx="auto" px="md" py={56}>
      <ThemeIcon variant="light" color="gray" size={56} radius="xl">
        <EmptyIcon size={28} stroke={1.5} />
      </ThemeIcon>
      <Text fw={600} size="lg">
        {title}
      </Text>
      {description && <Text c="dimmed">{description}</Text>}
      {children && <Group mt="xs">{children}</Group>}
    </Stack>
  );
}

/** Shows what a call threw or a run stored, and nothing when there is no error. `children` are the ways on. */
export function FailureAlert({ error, children }: { error: unknown; children?: ReactNode }): ReactNode {
  useLanguage();
  if (!error) return null;
  const failure = failureOf(error);
  return (
    <Alert color="red" icon={<IconAlertCircle />} title={failureTitle(failure)}>
      {failure.hint && <span lang="en">{failure.hint}</span>}
      {children && <Group mt="sm">{children}</Group>}
    </Alert>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A query's loading and failed states. While the engine is away, what was on screen stays. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>): ReactNode {
  const t = useCommonText();
  if (data !== undefined && (!error || failureOf(error).code === 'engine_unreachable')) return children(data);
  if (!error) return <Loading />;
  const failure = failureOf(error);
  if (GONE.includes(failure.code)) return <Empty icon={IconFileOff} title={failureTitle(failure)} />;
  return (
    <FailureAlert error={error}>
      <Button variant="default" onClick={() => refetch()}>
        {t('tryAgain')}
      </Button>
    </FailureAlert>
  );
}
