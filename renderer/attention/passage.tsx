import { Button, Group, Text } from '@mantine/core';
import { IconFileText, IconPlayerPauseFilled, IconPlayerPlayFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { FindingView } from '../../main/api/views.ts';
import { trpc } from '../shared/api.ts';
import { clockTime } from '../shared/format.ts';
import { useKeys } from '../shared/keys.ts';
import { contentUrl, transcriptRoute } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { usePlayback } from '../shared/playback.ts';
import classes from './attention.module.css';
import { useText } from './messages.ts';

/** Cue times are approximate, and a clipped first word is the one that matters. */
const MARGIN_SECONDS = 0.4;

/** The quote among the cues around it. `brief` keeps one on each side, to leave room for what follows. */
export function Passage({ finding, brief }: { finding: FindingView; brief?: boolean }): ReactNode {
  const t = useText();
  const common = useCommonText();
  const [, navigate] = useLocation();
  const { artifact_id: id, cues: numbers, quote } = finding;
  const { data } = useQuery(
    trpc.cues.passage.queryOptions({ id, cues: numbers, around: brief ? 1 : 2 }, { staleTime: 'static', gcTime: 0 }),
  );
  const quoted = data?.cues.filter(({ number }) => numbers.includes(number)) ?? [];
  const { sound, playing, play, pause, seek } = usePlayback(data?.audio_id && contentUrl(data.audio_id), Infinity);
  const route = transcriptRoute(id, numbers[0]);

  function toggle(): void {
    if (playing || sound !== 'ready') return pause();
    seek((quoted[0]?.start ?? 0) - MARGIN_SECONDS);
    play((quoted.at(-1)?.end ?? 0) + MARGIN_SECONDS);
  }
  useKeys({ p: toggle, o: () => navigate(route) });

  return (
    <div className={classes.box}>
      <Group className={classes.boxHead} gap={0} wrap="nowrap">
        <Text size="sm" flex={1}>
          {t('whatWasSaid')}
        </Text>
        {data?.audio_id && sound !== 'unplayable' && (
          <Button
            variant="subtle"
            px="sm"
            leftSection={playing ? <IconPlayerPauseFilled size={16} /> : <IconPlayerPlayFilled size={16} />}
            onClick={toggle}
          >
            {common(playing ? 'pause' : 'play')}
          </Button>
        )}
        <Button
          component={Link}
          href={route}
          variant="subtle"
          color="gray"
          px="sm"
          leftSection={<IconFileText size={18} />}
        >
          {t('openTranscript')}
        </Button>
      </Group>
      <blockquote className={classes.passage} data-brief={brief}>
        {data?.cues.map(({ number, start, speaker, text }) => (
          <p key={number} data-quoted={numbers.includes(number) || undefined}>
            <time>{start !== undefined && clockTime(start)}</time>
            <span>{speaker ? `${speaker}: ${text}` : text}</span>
          </p>
        )) ?? (
          <p data-quoted>
            <time />
            <span>{quote}</span>
          </p>
        )}
      </blockquote>
    </div>
  );
}
