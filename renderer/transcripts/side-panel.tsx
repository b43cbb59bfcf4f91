import { Button, Group, Stack, Tabs, Text, UnstyledButton } from '@mantine/core';
import { memo, type MouseEvent, type ReactNode, useState } from 'react';
import type { FindingView } from '../../main/api/views.ts';
import { ClassBadge, OutcomeBadge, TopicBadge } from '../shared/badges.tsx';
import { ReclassifyButton } from '../shared/classify.tsx';
import { EvaluationWarning } from '../shared/evaluation-state.tsx';
import { Markdown } from '../shared/markdown.tsx';
import { RepeatBadge, WrongJoinLink } from '../shared/matter.tsx';
import { useCommonText } from '../shared/messages.ts';
import { useText } from './messages.ts';
import type { Details } from './reader.tsx';
import classes from './transcript.module.css';
import { VocabularyOffers } from './versions.tsx';

/** A whole shift's recording can have hundreds. */
const FINDINGS_AT_ONCE = 30;

function rank({ class: findingClass, topic }: FindingView): number {
  return findingClass === 'info' ? 2 : Number(topic !== 'safety');
}

interface Props {
  details: Details;
  current: number;
  goTo: (index: number) => void;
}

export const SidePanel = memo(function SidePanel({ details, current, goTo }: Props): ReactNode {
  const t = useText();
  const common = useCommonText();
  const { artifact, summary, findings, evaluation, analysis } = details;
  const [shown, setShown] = useState(FINDINGS_AT_ONCE);

  /** A link within this transcript moves the player, however often it is clicked, and adds no step for Back. */
  function followLink(event: MouseEvent): void {
    const [, id, cue] = (event.target as Element).closest('a')?.hash.slice(2).split('/') ?? [];
    if (id !== artifact.id || !cue) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(Number(cue) - 1);
  }

  return (
    <Stack component="aside" gap="sm" className={classes.side}>
      <VocabularyOffers id={artifact.id} site={artifact.labels.site} />
      <EvaluationWarning id={artifact.id} state={evaluation} />
      <Tabs defaultValue={summary ? 'summary' : 'findings'}>
        <Tabs.List mb="sm">
          {summary && <Tabs.Tab value="summary">{t('summary')}</Tabs.Tab>}
          <Tabs.Tab value="findings">{t('findings', { count: findings.length })}</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="summary" fz="sm" onClickCapture={followLink}>
          <Markdown transcriptId={artifact.id}>{summary ?? ''}</Markdown>
        </Tabs.Panel>
        <Tabs.Panel value="findings">
          <Stack gap="xs">
            {analysis?.truncated && <Text c="orange">{t('truncated')}</Text>}
            {!findings.length && (
              <Text c="dimmed">{t(evaluation === 'evaluated' ? 'nothingFound' : 'notEvaluated')}</Text>
            )}
            {findings
              .toSorted((a, b) => rank(a) - rank(b))
              .slice(0, shown)
              .map((finding) => (
                <FindingCard
                  key={finding.id}
                  finding={finding}
                  isCurrent={finding.cues.includes(current + 1)}
                  goTo={goTo}
                />
              ))}
            {findings.length > shown && (
              <Button variant="default" onClick={() => setShown(shown + FINDINGS_AT_ONCE)}>
                {common('showMore')}
              </Button>
            )}
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
});

function FindingCard({
  finding,
  isCurrent,
  goTo,
}: { finding: FindingView; isCurrent: boolean } & Pick<Props, 'goTo'>): ReactNode {
  return (
    <div className={classes.finding} data-current={isCurrent || undefined}>
      <UnstyledButton w="100%" fw={550} fz="sm" pb={6} onClick={() => goTo((finding.cues[0] ?? 1) - 1)}>
        {finding.title}
      </UnstyledButton>
      <Group gap={6}>
        <TopicBadge topic={finding.topic} />
        <ClassBadge class={finding.class} />
        {finding.outcome && <OutcomeBadge outcome={finding.outcome} />}
        <RepeatBadge matter={finding.matter} />
      </Group>
      {isCurrent && <WrongJoinLink matter={finding.matter} />}
      {isCurrent && <ReclassifyButton finding={finding} px="xs" ml={-10} mb={-6} mt={4} />}
    </div>
  );
}
