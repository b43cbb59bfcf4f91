import { Alert, Button, NativeSelect, NumberInput, SegmentedControl, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, trpc } from '../shared/api.ts';
import { ConfirmButton, Dialog, DialogButton } from '../shared/dialog.tsx';
import { SecretField } from '../shared/secret-field.tsx';
import { Row, Rows, Section } from '../shared/section.tsx';
import { useText } from './messages.ts';
import { useTicketText } from './ticket-messages.ts';

const HOURS = [1, 2, 4, 8, 24];
const BLANK = { by: 'email', url: '', token: '', to: '', from: '', host: '', port: 587, user: '', password: '' };

export function Tickets(): ReactNode {
  const t = useTicketText();
  const toolText = useText();
  const { data: tickets } = useQuery(trpc.tickets.get.queryOptions());
  const test = useMutation(trpc.tickets.test.mutationOptions());
  if (!tickets) return null;
  const { destination, report_hazards_after_hours: hours } = tickets;
  const setUp = (
    <DialogButton
      label={destination ? toolText('change') : t('setUp')}
      dialog={(close) => <TicketDialog onClose={close} />}
    />
  );
  const actions = (
    <>
      <ConfirmButton label={t('turnOff')} title={t('title')} onConfirm={() => api.tickets.turnOff.mutate()}>
        {t('turnOffDetail')}
      </ConfirmButton>
      <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
        {t('sendTest')}
      </Button>
      {setUp}
    </>
  );
  const wasSent = test.data?.state === 'sent';
  return (
    <Section title={t('title')} description={t('description')}>
      {destination ? (
        <Rows>
          <Row actions={actions}>
            <Text fw={600}>
              {destination.by === 'email'
                ? t('byEmail', { to: destination.to.join(', ') })
                : t('byWebhook', destination)}
            </Text>
          </Row>
          <HazardReports hours={hours} />
        </Rows>
      ) : (
        <Rows>
          <Row actions={setUp}>{t('off')}</Row>
        </Rows>
      )}
      {destination && test.data && (
        <Alert color={wasSent ? 'green' : 'red'} title={t(wasSent ? 'testSent' : 'testFailed')}>
          {test.data.detail}
        </Alert>
      )}
    </Section>
  );
}

function HazardReports({ hours }: { hours: number | null }): ReactNode {
  const t = useTicketText();
  const setUp = useMutation(trpc.tickets.setUp.mutationOptions());
  const choices = [...new Set([...HOURS, hours ?? []].flat())].map((count) => ({
    value: String(count),
    label: t('after', { count }),
  }));
  const field = (
    <NativeSelect
      aria-label={t('hazards')}
      data={[{ value: '', label: t('never') }, ...choices]}
      value={hours ?? ''}
      onChange={({ target }) => setUp.mutate({ report_hazards_after_hours: Number(target.value) || null })}
    />
  );
  return (
    <Row actions={field}>
      <Text>{t('hazards')}</Text>
      <Text c="dimmed">{t('hazardsDetail')}</Text>
    </Row>
  );
}

function save({ by, url, token, to, user, password, ...mail }: typeof BLANK): Promise<unknown> {
  const login = { user: user || undefined, password: password || undefined };
  return api.tickets.setUp.mutate({
    destination:
      by === 'webhook'
        ? { by, url, token: token || undefined }
        : { by: 'email', ...mail, ...login, host: mail.host.trim(), to: to.split(',') },
  });
}

function TicketDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTicketText();
  const toolText = useText();
  const form = useForm({ initialValues: BLANK });
  const field = form.getInputProps;
  return (
    <Dialog title={t('setUp')} size="lg" onConfirm={() => save(form.values)} onClose={onClose}>
      <SegmentedControl
        aria-label={t('by')}
        size="md"
        data={(['email', 'webhook'] as const).map((value) => ({ value, label: t(value) }))}
        {...field('by')}
      />
      {form.values.by === 'webhook' ? (
        <>
          <TextInput label={toolText('url')} type="url" required {...field('url')} />
          <SecretField label={toolText('token')} description={toolText('secretDetail')} {...field('token')} />
        </>
      ) : (
        <>
          <TextInput
            label={t('to')}
            description={t('toDetail')}
            type="email"
            multiple
            required
            data-autofocus
            {...field('to')}
          />
          <TextInput label={t('from')} type="email" required {...field('from')} />
          <SimpleGrid cols={2}>
            <TextInput label={t('host')} required {...field('host')} />
            <NumberInput label={t('port')} required allowDecimal={false} hideControls {...field('port')} />
            <TextInput label={t('user')} autoComplete="off" {...field('user')} />
            <SecretField label={t('password')} {...field('password')} />
          </SimpleGrid>
        </>
      )}
    </Dialog>
  );
}
