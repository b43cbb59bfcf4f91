import { Alert, Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconClockExclamation, IconFileUpload } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { KeptRecordings } from '../recording/kept-recordings.tsx';
import { RecordCard } from '../recording/record-card.tsx';
import { trpc } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { HourlyEvaluation } from '../shared/hourly-evaluation.tsx';
import { MissingModels } from '../shared/missing-models.tsx';
import { Page } from '../shared/page.tsx';
import { SheetCard } from '../sheet/sheet-card.tsx';
import { LatestHandovers } from './latest-handovers.tsx';
import { useText } from './messages.ts';
import { NeedsAttention } from './needs-attention.tsx';
import { NextEvaluation } from './next-evaluation.tsx';

export default function Home(): ReactNode {
  const t = useText();
  return (
    <Page
      title={t('title')}
      actions={
        <Button component={Link} href="/transcribe" variant="default" leftSection={<IconFileUpload size={18} />}>
          {t('addFile')}
        </Button>
      }
    >
      <RecordCard />
      <KeptRecordings />
      <MissingHandovers />
      <MissingModels />
      <HourlyEvaluation />
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <NeedsAttention />
        <Stack gap="lg">
          <SheetCard />
          <LatestHandovers />
          <NextEvaluation />
        </Stack>
      </SimpleGrid>
    </Page>
  );
}

function MissingHandovers(): ReactNode {
  const t = useText();
  const format = useFormat();
  const { data: missing = [] } = useQuery(
    trpc.home.missingHandovers.queryOptions(undefined, { refetchInterval: 60_000 }),
  );
  return missing.map((shift) => (
    <Alert key={shift.site} color="orange" role="status" icon={<IconClockExclamation />} py="sm">
      <Group gap="xs">
        <Text inherit fw={600}>
          {t('missing', { shift: format.shift(shift) })}
        </Text>
        {t('missingDetail', { time: format.time(shift.ended_at) })}
      </Group>
    </Alert>
  ));
}
