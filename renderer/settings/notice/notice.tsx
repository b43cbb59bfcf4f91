import { List, Stack, Title } from '@mantine/core';
import { useSuspenseQueries } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../shared/api.ts';
import { useFormat } from '../../shared/format.ts';
import { Page } from '../../shared/page.tsx';
import { PrintButton } from '../../shared/print-button.tsx';
import { usePeriodWords } from '../data/retention.tsx';
import { useSettings } from '../use-settings.ts';
import { useText } from './messages.ts';

type Lines = (string | false | null | undefined)[];

/** What is recorded, kept and sent. Every line follows from the settings, so the page cannot promise what is not so. */
export default function Notice({ back = '/settings' }: { back?: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const [today] = useState(Date.now);
  const subjects = { recorded: useRecorded(), kept: useKept(), sent: useSent(), who: useWho() };
  return (
    <Page
      title={t('title')}
      description={t('audience', { date: format.date(today) })}
      back={back}
      actions={<PrintButton />}
    >
      {Object.entries(subjects).map(([subject, lines]) => (
        <Stack key={subject} component="section" gap={6} maw={780}>
          <Title order={2}>{t(subject as keyof typeof subjects)}</Title>
          <List spacing={4}>{[...new Set(lines)].map((line) => line && <List.Item key={line}>{line}</List.Item>)}</List>
        </Stack>
      ))}
    </Page>
  );
}

function useRecorded(): Lines {
  const t = useText();
  const { sites } = useSettings();
  return [
    t('spoken'),
    ...sites.map(({ watch_folder: folder }) => folder && t('watched', { folder })),
    t('made'),
    t('names'),
    t('noRanking'),
    ...sites.map(({ name, consent_basis }) => t('basis', { site: name, basis: consent_basis || t('basisAsked') })),
  ];
}

function useKept(): Lines {
  const t = useText();
  const wordsFor = usePeriodWords();
  const settings = useSettings();
  return [
    settings.store_audio ? t('audio', { period: wordsFor(settings.audio_retention_days) }) : t('noAudio'),
    t('periods', {
      transcripts: wordsFor(settings.transcript_retention_days),
      reports: wordsFor(settings.report_retention_days),
      backups: wordsFor(settings.backup_retention_days),
    }),
    t('longer'),
  ];
}

function useSent(): Lines {
  const t = useText();
  const { language_model, backup_folder: folder } = useSettings();
  const url = language_model?.url ?? 'http://localhost';
  const [flows, servers, agents, tickets, leaves] = useSuspenseQueries({
    queries: [
      trpc.flows.list.queryOptions(),
      trpc.servers.list.queryOptions(),
      trpc.agents.list.queryOptions(),
      trpc.tickets.get.queryOptions(),
      trpc.languageModel.leavesMachine.queryOptions({ url }),
    ],
  });
  const isRegistered = (name: string): boolean =>
    servers.data.some((server) => server.name === name && !server.bundled);
  const actionTools = flows.data
    .flatMap(({ enabled, tools }) => (enabled ? tools : []))
    .filter((tool) => tool.includes('/'));
  const { destination, report_hazards_after_hours: hours } = tickets.data;
  const ticketsGoTo = destination?.by === 'email' ? destination.to.join(', ') : destination?.host;
  const recipientOf = (server = ''): string => (server === 'ticket-mcp' && ticketsGoTo) || server;
  const lines = [
    leaves.data && t('languageModel', { host: new URL(url).host }),
    ...flows.data.map(({ audio }) => audio && isRegistered(audio.server) && t('audioServer', { name: audio.server })),
    ...actionTools.map((tool) => t('actions', { name: recipientOf(tool.split('/')[0]) })),
    !!hours && t('hazards', { count: hours }),
    ...agents.data.map(
      ({ name, grants, revoked_at }) => !revoked_at && t(grants.length ? 'agentAll' : 'agentOwn', { name }),
    ),
    folder && t('backupFolder', { folder }),
  ];
  return lines.some(Boolean) ? lines : [t('nothingSent')];
}

function useWho(): Lines {
  const t = useText();
  const [{ data: people }] = useSuspenseQueries({ queries: [trpc.people.list.queryOptions()] });
  const names = people.flatMap(({ name, role }) => (role === 'administrator' ? name : [])).join(', ');
  return [t('readers'), names ? t('administrators', { names }) : t('noPins'), t('erasure')];
}
