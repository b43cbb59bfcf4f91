import type { UseFormReturnType } from '@mantine/form';
import { ACCOUNT_SCOPE_GRANT, criteriaOf, type Flow, isEvaluation } from '../flow-words.ts';
import { recordingPayload, type RecordingValues, recordingValues } from '../recording-fields.tsx';
import { LOCAL_ZONE } from '../schedule-words.tsx';

/** A flow's definition, laid out as its form shows it. */
export interface FlowValues {
  name: string;
  /** Empty for a flow with no schedule. */
  expr: string;
  timezone: string;
  scope: string;
  site: string;
  granted: boolean;
  recording: RecordingValues;
  /** `SERVER/TOOL`. The built-in tools stay as the preset has them. */
  actionTools: string[];
  evaluation: NonNullable<Flow['evaluation']>;
  audio: NonNullable<Flow['audio']>;
}

export type FlowFormState = UseFormReturnType<FlowValues>;

const isActionTool = (tool: string): boolean => tool.includes('/');

const DEFAULTS = {
  evaluation: { timeout_seconds: 86_400, max_bytes: null, instructions: '', notify_source: false, actions: [] },
  audio: { server: 'audio-mcp', get_audio: 'get_audio', transcribe_audio: 'transcribe_audio' },
};

export function valuesOf(flow: Flow): FlowValues {
  const { expr = '', timezone = LOCAL_ZONE, payload = {} } = flow.schedule_config ?? {};
  // Until someone has chosen, the form offers what a site nearly always means.
  const undecided = isEvaluation(flow) && !flow.scope_chosen ? { scope: 'account', granted: true } : {};
  return {
    name: flow.name,
    expr,
    timezone,
    ...criteriaOf(flow),
    granted: flow.grants.includes(ACCOUNT_SCOPE_GRANT),
    ...undecided,
    recording: recordingValues(isEvaluation(flow) ? {} : payload),
    actionTools: flow.tools.filter(isActionTool),
    evaluation: flow.evaluation ?? DEFAULTS.evaluation,
    audio: flow.audio ?? DEFAULTS.audio,
  };
}

/** Whatever the form does not show is kept. */
export function definitionOf(flow: Flow, values: FlowValues): object {
  const { name, expr, timezone, scope, site, actionTools, evaluation, audio } = values;
  const stored = flow.schedule_config?.payload;
  const payload = isEvaluation(flow)
    ? { ...stored, scope, labels: { ...(stored?.labels as object), site } }
    : recordingPayload(values.recording);
  return {
    name,
    description: flow.description,
    program: flow.program,
    tools: [...flow.tools.filter((tool) => !isActionTool(tool)), ...actionTools],
    audio: isEvaluation(flow) ? undefined : audio,
    evaluation:
      flow.program === 'audio-transcription'
        ? undefined
        : { ...evaluation, actions: evaluation.actions.filter(({ tool }) => actionTools.includes(tool)) },
    schedule_config: expr || isEvaluation(flow) ? { expr, timezone, payload } : null,
  };
}
