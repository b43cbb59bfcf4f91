import { Alert, Group, Loader, Text } from '@mantine/core';
import { IconAlertTriangle, IconReceiptOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { useParams } from 'wouter';
import { AdministratorsOnly } from '../../people/administrators-only.tsx';
import { trpc } from '../../shared/api.ts';
import { useFormat } from '../../shared/format.ts';
import { Page } from '../../shared/page.tsx';
import { PrintButton } from '../../shared/print-button.tsx';
import { Empty, FailureAlert, Loaded } from '../../shared/states.tsx';
import { type Receipt, ReceiptDetails, useErasure } from './receipt-details.tsx';
import { useRecordingText } from './recording-messages.ts';

export default function ReceiptScreen(): ReactNode {
  const t = useRecordingText();
  const { id } = useParams<{ id: string }>();
  // It is shown once, and forgotten with this screen.
  const [{ receipt }] = useState(useErasure.getState);
  useEffect(() => useErasure.setState({ receipt: undefined }), []);
  return (
    <Page title={t('receipt')} back="/settings/data" actions={<PrintButton />}>
      {receipt ? (
        <FreshReceipt id={id} coming={receipt} />
      ) : (
        <AdministratorsOnly>
          <StoredReceipt id={id} />
        </AdministratorsOnly>
      )}
    </Page>
  );
}

function FreshReceipt({ id, coming }: { id: string; coming: Promise<Receipt> }): ReactNode {
  const t = useRecordingText();
  const { data, error } = useQuery({ queryKey: ['erasure', id], queryFn: () => coming, gcTime: 0 });
  if (data) return <WholeReceipt receipt={data} />;
  if (error) return <FailureAlert error={error} />;
  return (
    <Group role="status">
      <Loader size="sm" /> {t('erasing')}
    </Group>
  );
}

function StoredReceipt({ id }: { id: string }): ReactNode {
  const t = useRecordingText();
  const query = useQuery(trpc.custody.receipts.queryOptions());
  return (
    <Loaded query={query}>
      {(receipts) => {
        const receipt = receipts.find((stored) => stored.id === id);
        return receipt ? <WholeReceipt receipt={receipt} /> : <Empty icon={IconReceiptOff} title={t('noReceipt')} />;
      }}
    </Loaded>
  );
}

function WholeReceipt({ receipt }: { receipt: Receipt }): ReactNode {
  const t = useRecordingText();
  const format = useFormat();
  const { id, erased_at, erased_by, finished, beyond_reach } = receipt;
  return (
    <>
      <div>
        <Text fw={600}>{format.shift(receipt)}</Text>
        <Text>{t('erasedBy', { name: erased_by, time: format.dateTime(erased_at) })}</Text>
        <Text size="sm" c="dimmed">
          {id}
        </Text>
      </div>
      {!finished && (
        <Alert color="orange" icon={<IconAlertTriangle />}>
          {t('unfinished')}
        </Alert>
      )}
      <ReceiptDetails receipt={receipt} />
      {beyond_reach.some(({ detail }) => detail) && (
        <Text c="dimmed" className="no-print">
          {t('printNow')}
        </Text>
      )}
    </>
  );
}
