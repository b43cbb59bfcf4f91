import { IconVolumeOff } from '@tabler/icons-react';
import { type ReactNode, useCallback, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { RecordingMenu } from '../settings/data/recording-menu.tsx';
import type { Outputs } from '../shared/api.ts';
import { useFormat } from '../shared/format.ts';
import { useKeys } from '../shared/keys.ts';
import { contentUrl } from '../shared/links.ts';
import { useCommonText } from '../shared/messages.ts';
import { PageHeader } from '../shared/page.tsx';
import { usePlayback } from '../shared/playback.ts';
import { Empty } from '../shared/states.tsx';
import { CueBar } from './cue-bar.tsx';
import { CueList } from './cue-list.tsx';
import { withDraft } from './drafts.ts';
import { ExportMenu } from './export-menu.tsx';
import { FindBox } from './find-box.tsx';
import { type Cue, findCues, wordsOf } from './find.ts';
import { Player } from './player.tsx';
import { Printout } from './printout.tsx';
import { SidePanel } from './side-panel.tsx';
import classes from './transcript.module.css';
import { Outdated, VersionMenu } from './versions.tsx';

export type Details = Outputs['transcripts']['get'];

interface Props {
  details: Details;
  cues: Cue[];
  /** A cue's number. */
  openAt?: number;
  searched?: string;
}

export function Reader({ details, cues, openAt, searched = '' }: Props): ReactNode {
  const common = useCommonText();
  const format = useFormat();
  const { artifact, audio, findings, draft } = details;
  const [ownFile, setOwnFile] = useState<string>();
  useEffect(() => () => URL.revokeObjectURL(ownFile ?? ''), [ownFile]);
  const source = ownFile ?? (audio ? contentUrl(audio.id) : undefined);
  const timedLength = useMemo(() => cues.reduce((longest, { end = 0 }) => Math.max(longest, end), 0), [cues]);
  const playback = usePlayback(source, timedLength);
  const { seek } = playback;
  const drafted = useMemo(() => withDraft(cues, draft), [cues, draft]);
  const latestId = details.versions.at(-1)?.id ?? artifact.id;

  // The cue that was last gone to. Each going is a new object, so that the list scrolls even to the same cue.
  const [visited, setVisited] = useState({ index: -1 });
  const [follows, setFollows] = useState(true);
  const goTo = useCallback(
    (index: number) => {
      if (!cues[index]) return;
      setVisited({ index });
      setFollows(true);
      seek(cues[index].start ?? 0);
    },
    [cues, seek],
  );
  // Cues can share a start, and plain text has none, so the time alone does not tell which one was chosen.
  const isAtVisited = (cues[visited.index]?.start ?? 0) === playback.time;
  const current = isAtVisited ? visited.index : cues.findLastIndex(({ start = Infinity }) => start <= playback.time);

  const [query, setQuery] = useState(searched);
  const deferredQuery = useDeferredValue(query);
  const terms = useMemo(() => wordsOf(deferredQuery), [deferredQuery]);
  const hits = useMemo(() => findCues(cues, terms), [cues, terms]);
  const [firstHit] = hits;
  // oxlint-disable-next-line react/set-state-in-effect -- the address and the search move the player, too
  useEffect(() => goTo(firstHit ?? -1), [goTo, firstHit]);
  // oxlint-disable-next-line react/set-state-in-effect
  useEffect(() => goTo((openAt ?? 0) - 1), [goTo, openAt]);
  useKeys({ 'j ArrowDown': () => goTo(current + 1), 'k ArrowUp': () => goTo(current - 1) });

  return (
    <div className={classes.reader}>
      <PageHeader
        title={format.shift(artifact.labels) || artifact.name}
        description={`${artifact.name} · ${format.dateTime(artifact.labels.recorded_at ?? artifact.created_at)}`}
        back="/transcripts"
        actions={
          <>
            <FindBox query={query} onQuery={setQuery} hits={hits} current={current} goTo={goTo} />
            <VersionMenu details={details} current={current} />
            <ExportMenu id={artifact.id} isTimed={timedLength > 0} />
            <RecordingMenu artifact={artifact} />
          </>
        }
      />
      {playback.length > 0 && (
        <Player
          {...{ playback, source, cues, findings, goTo }}
          onAttach={(file) => setOwnFile(URL.createObjectURL(file))}
        />
      )}
      <div className={`${classes.columns} no-print`}>
        {cues.length ? (
          <div className={classes.words}>
            <CueList
              {...{ draft, findings, terms, current, visited, goTo, follows, setFollows }}
              cues={drafted}
              isPlaying={playback.playing}
            />
            {latestId === artifact.id ? (
              <CueBar id={artifact.id} cues={drafted} draft={draft} current={current} pause={playback.pause} />
            ) : (
              <Outdated latestId={latestId} current={current} />
            )}
          </div>
        ) : (
          <Empty icon={IconVolumeOff} title={common('noSpeech')} description={common('noSpeechDetail')} />
        )}
        <SidePanel details={details} current={current} goTo={goTo} />
      </div>
      <Printout summary={details.summary} cues={cues} />
    </div>
  );
}
