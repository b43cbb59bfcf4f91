import { Box } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { trpc } from '../shared/api.ts';
import { failureOf } from '../shared/failures.ts';
import { Page } from '../shared/page.tsx';
import { Empty, Loaded } from '../shared/states.tsx';
import { useText } from './messages.ts';
import { Reader } from './reader.tsx';

export default function Transcript(): ReactNode {
  const t = useText();
  const { id, cue, words } = useParams<{ id: string; cue?: string; words?: string }>();
  const transcript = useQuery(trpc.transcripts.get.queryOptions({ id }));
  const cues = useQuery(trpc.cues.all.queryOptions({ id }, { staleTime: 'static', gcTime: 0 }));

  const isMissing = failureOf(transcript.error).code === 'artifact_not_found';
  if (isMissing || transcript.data?.artifact.availability === 'expired') {
    const reason = isMissing ? 'missing' : 'expired';
    return (
      <Page title={t('title')} back="/transcripts">
        <Empty icon={IconFileOff} title={t(reason)} description={t(`${reason}Detail`)} />
      </Page>
    );
  }
  return (
    <Box h="100%" px="lg" pt="md">
      <Loaded query={transcript}>
        {(details) => (
          <Loaded query={cues}>
            {(all) => (
              <Reader
                key={id}
                details={details}
                cues={all}
                openAt={Number(cue)}
                searched={words?.replaceAll('+', ' ')}
              />
            )}
          </Loaded>
        )}
      </Loaded>
    </Box>
  );
}
