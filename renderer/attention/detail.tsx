import { Alert, Anchor, List, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ApprovalEntry, DeliveryEntry } from '../../main/api/attention-entries.ts';
import { useFlowName } from '../flows/flow-words.ts';
import { ReclassifyButton } from '../shared/classify.tsx';
import { EvaluationWarning } from '../shared/evaluation-state.tsx';
import { useFormat } from '../shared/format.ts';
import { routeOf, transcriptRoute } from '../shared/links.ts';
import { Lookalike } from '../shared/lookalike.tsx';
import { MatterHistory } from '../shared/matter.tsx';
import { MissingModels } from '../shared/missing-models.tsx';
import { FailureAlert } from '../shared/states.tsx';
import { AnswerForm } from './answer-form.tsx';
import classes from './attention.module.css';
import { Call } from './call.tsx';
import { choicesFor } from './choices.ts';
import type { Verb } from './decisions.ts';
import { useText } from './messages.ts';
import { ChoiceButton, Pane } from './pane.tsx';
import { Passage } from './passage.tsx';
import { RowFacts } from './row-facts.tsx';
import { askedField, type Row } from './rows.ts';

interface Props {
  row: Row;
  onDecide: (verb: Verb, text?: string) => void;
}

export function Detail({ row, onDecide }: Props): ReactNode {
  const t = useText();
  const { yes, no, others = [] } = choicesFor(row);
  const undecided = (row.kind === 'suggestion' || row.kind === 'approval') && row.finding;
  const button = (verb: Verb | undefined, side?: 'yes' | 'no'): ReactNode =>
    verb && (
      <ChoiceButton key={verb} side={side} onClick={() => onDecide(verb)}>
        {t(verb)}
      </ChoiceButton>
    );
  return (
    <Pane
      label={t('detail')}
      buttons={
        <>
          {button(yes, 'yes')}
          {button(no, 'no')}
          {others.map((verb) => button(verb))}
          {undecided && <ReclassifyButton finding={undecided} ml="auto" />}
        </>
      }
    >
      <Stack gap={8}>
        <Title order={2} lh={1.3} aria-live="polite">
          {row.title}
        </Title>
        <RowFacts row={row} />
      </Stack>
      {undecided && <Lookalike findingId={undecided.id} />}
      <Body row={row} onDecide={onDecide} />
      <MatterHistory matter={row.finding?.matter} />
    </Pane>
  );
}

function Body({ row, onDecide }: Props): ReactNode {
  const t = useText();
  const format = useFormat();
  const flowName = useFlowName();
  const passage = row.finding && <Passage finding={row.finding} />;
  switch (row.kind) {
    case 'suggestion':
      return (
        passage ?? (
          <>
            <Said texts={[row.entry.question, row.entry.context, row.item.description]} />
            <TranscriptLink route={routeOf(row.item.href ?? '')} />
          </>
        )
      );
    case 'question':
      return (
        <>
          <Said texts={[askedField(row.entry) ? t('askDetail') : row.entry.context]} />
          <AnswerForm question={row.entry} onAnswer={(text) => onDecide('answer', text)} />
        </>
      );
    case 'approval':
      return <Approval approval={row.entry} editableId={row.entry.id} />;
    case 'expired':
      return (
        <>
          <Alert color="orange" role="note">
            {t('expiredDetail', { time: format.dateTime(row.entry.expires_at ?? row.entry.created_at) })}
          </Alert>
          {row.entry.type === 'approval' ? (
            <Approval approval={row.entry} />
          ) : (
            <List spacing={6}>
              {row.entry.items.map(({ id, title }) => (
                <List.Item key={id}>{title ?? id}</List.Item>
              ))}
            </List>
          )}
        </>
      );
    case 'delivery':
      return (
        <>
          <DeliveryState delivery={row.entry} />
          <Approval approval={row.entry.approval} />
        </>
      );
    case 'failure':
      return (
        <>
          <FailureAlert error={row.entry.run.error} />
          {row.entry.run.error?.code === 'model_missing' && <MissingModels />}
          <Text c="dimmed">
            {t('failureDetail', {
              flow: flowName(row.entry.run.flow_name),
              time: format.dateTime(row.entry.created_at),
            })}
          </Text>
          <Anchor component={Link} href={`/flows/runs/${row.entry.run_id}`}>
            {t('showSteps')}
          </Anchor>
        </>
      );
    case 'unevaluated':
      return (
        <>
          <EvaluationWarning id={row.entry.id} state={row.entry.evaluation} />
          <TranscriptLink route={transcriptRoute(row.entry.id)} />
        </>
      );
  }
}

/** An asker's own words, as plain text. */
function Said({ texts }: { texts: (string | null | undefined)[] }): ReactNode {
  return <Text className={classes.literal}>{texts.filter(Boolean).join('\n\n')}</Text>;
}

function TranscriptLink({ route }: { route?: string }): ReactNode {
  const t = useText();
  return (
    route && (
      <Anchor component={Link} href={route}>
        {t('openTranscript')}
      </Anchor>
    )
  );
}

function Approval({ approval, editableId }: { approval: ApprovalEntry; editableId?: string }): ReactNode {
  const { finding, context, reasoning, call } = approval;
  return (
    <>
      {finding ? <Passage finding={finding} brief /> : <Said texts={[context, reasoning]} />}
      {call && <Call call={call} editableId={editableId} />}
    </>
  );
}

function DeliveryState({ delivery: { state, detail } }: { delivery: DeliveryEntry }): ReactNode {
  const t = useText();
  if (state === 'sent' || state === 'withdrawn') return null;
  return (
    <Alert color={state === 'waiting' || state === 'sending' ? 'blue' : 'orange'} role="note">
      {t(`${state}Detail`)}
      {detail &&
        (state === 'refused' ? (
          <Said texts={[detail]} />
        ) : (
          <details>
            <summary>{t('technical')}</summary>
            {detail}
          </details>
        ))}
    </Alert>
  );
}
