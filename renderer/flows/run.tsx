import { Button, Code, Group, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { api, type Outputs, trpc } from '../shared/api.ts';
import { OutcomeBadge } from '../shared/badges.tsx';
import { ConfirmButton } from '../shared/dialog.tsx';
import { useFormat } from '../shared/format.ts';
import { transcriptRoute } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { Page } from '../shared/page.tsx';
import { Fold, Row, Rows, Section } from '../shared/section.tsx';
import { FailureAlert, Loaded } from '../shared/states.tsx';
import { useFlowName } from './flow-words.ts';
import { RunBadge, useRunGist } from './run-list.tsx';
import { useRunText } from './run-messages.ts';
import { RunSteps } from './run-steps.tsx';

type Run = Outputs['runs']['show'];

export default function RunScreen(): ReactNode {
  const t = useRunText();
  const format = useFormat();
  const nameOf = useFlowName();
  const { id } = useParams<{ id: string }>();
  const query = useQuery(
    trpc.runs.show.queryOptions({ id }, { refetchInterval: ({ state }) => state.data?.state === 'running' && 1000 }),
  );
  const run = query.data;
  return (
    <Page
      title={run ? nameOf(run.flow_name) : t('run')}
      description={run && `${format.dateTime(run.created_at)} · ${t(run.trigger_event.type, { name: run.started_by })}`}
      back={run ? `/flows/${run.flow}` : '/flows'}
      actions={run && <RunActions run={run} />}
    >
      <Loaded query={query}>{(loaded) => <RunDetails run={loaded} />}</Loaded>
    </Page>
  );
}

function RunActions({ run: { run_id: id, state, result, steps } }: { run: Run }): ReactNode {
  const t = useRunText();
  const transcriptId = result?.transcript_artifact_id;
  const hasReport = result?.report_artifact_id || steps.some(({ name }) => name === 'raise findings');
  return (
    <>
      {(state === 'running' || state === 'waiting') && (
        <ConfirmButton label={t('cancel')} title={t('cancelTitle')} onConfirm={() => api.runs.cancel.mutate({ id })}>
          {t('cancelDetail')}
        </ConfirmButton>
      )}
      {typeof transcriptId === 'string' && (
        <Button variant="default" component={Link} href={transcriptRoute(transcriptId)}>
          {t('openTranscript')}
        </Button>
      )}
      {!!hasReport && (
        <Button variant="default" component={Link} href={`/reports/${id}`}>
          {t('openReport')}
        </Button>
      )}
      {state === 'waiting' && (
        <Button component={Link} href="/attention">
          {t('decide')}
        </Button>
      )}
    </>
  );
}

function RunDetails({ run }: { run: Run }): ReactNode {
  const t = useRunText();
  const common = useCommonText();
  const format = useFormat();
  const gistOf = useRunGist();
  const retry = useMutation(trpc.runs.retry.mutationOptions());
  const { run_id, state, requests, notes, trigger_event, result, workspace } = run;
  const span = trigger_event.payload.window as { from: string; to: string } | undefined;
  return (
    <>
      <Group gap="xs" role="status">
        <RunBadge state={state} />
        {state !== 'failed' && gistOf(run) && <Text fw={550}>{gistOf(run)}</Text>}
        {span && (
          <Text c="dimmed">{t('covers', { from: format.dateTime(span.from), to: format.dateTime(span.to) })}</Text>
        )}
      </Group>
      <FailureAlert error={state === 'failed' && run.error}>
        <Button variant="default" onClick={() => retry.mutate({ id: run_id })}>
          {common('tryAgain')}
        </Button>
        <Button variant="default" component={Link} href={`/flows/${run.flow}/settings`}>
          {t('flowSettings')}
        </Button>
      </FailureAlert>
      <Section title={t('steps')}>
        <RunSteps run={run} />
      </Section>
      {requests.length > 0 && (
        <Section title={t('requests')}>
          <Rows>
            {requests.map((request) => (
              <RequestRow key={request.id} request={request} />
            ))}
          </Rows>
        </Section>
      )}
      {notes.length > 0 && (
        <Section title={t('notes')}>
          <Rows>
            {notes.map(({ id, text, sender, created_at }) => (
              <Row key={id}>
                <Text>{text}</Text>
                <Text size="sm" c="dimmed">
                  {sender} · {format.dateTime(created_at)}
                </Text>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <Fold label={t('technical')}>
        <Code block tabIndex={0}>
          {JSON.stringify({ run_id, workspace, trigger_event, result }, null, 2)}
        </Code>
      </Fold>
    </>
  );
}

function RequestRow({ request }: { request: Run['requests'][number] }): ReactNode {
  const t = useRunText();
  const format = useFormat();
  const { status, answer, answered_by, answered_at } = request;
  const decision = [answer, answered_by, answered_at && format.dateTime(answered_at)].filter(Boolean).join(' · ');
  const title = (): string => {
    if (request.type === 'approval') return request.finding?.title ?? request.operation;
    const { items, question } = request;
    const decided = items.filter((item) => item.decision).length;
    return items.length ? t('rows', { decided, count: items.length }) : question;
  };
  return (
    <Row actions={<OutcomeBadge outcome={{ decision: status }} />}>
      <Text>{title()}</Text>
      <Text size="sm" c="dimmed">
        {decision}
      </Text>
    </Row>
  );
}
