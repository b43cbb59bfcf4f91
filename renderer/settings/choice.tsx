import { Box, Group, Radio, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface ChoiceProps {
  value: string;
  title: string;
  children: ReactNode;
}

/** One answer in a `Radio.Group`, with what follows from it. */
export function Choice({ value, title, children }: ChoiceProps): ReactNode {
  return (
    <Radio.Card value={value} p="md" radius="md" display="flex">
      <Group wrap="nowrap" align="start" gap="sm">
        <Radio.Indicator mt={2} />
        <Box>
          <Text fw={600}>{title}</Text>
          <Text c="dimmed">{children}</Text>
        </Box>
      </Group>
    </Radio.Card>
  );
}
