import type { Definition } from '../flows/definition.ts';
import { Parked } from '../flows/journal.ts';
import type { Execution, Program } from '../flows/runner.ts';
import { callerOf } from '../tools/caller.ts';
import { ApprovalNeeded } from '../tools/gateway.ts';
import { audioTranscription, transcriptionSoFar } from './audio-transcription.ts';
import type { Context, Services } from './context.ts';
import { handoverSoFar, shiftHandover } from './shift-handover.ts';
import { emptyEvaluation, transcriptEvaluation } from './transcript-evaluation.ts';

const PROGRAMS = {
  'audio-transcription': { version: 1, steps: audioTranscription, soFar: transcriptionSoFar },
  'transcript-evaluation': { version: 1, steps: transcriptEvaluation, soFar: emptyEvaluation },
  'shift-handover': { version: 1, steps: shiftHandover, soFar: handoverSoFar },
};

export function programNamed(name: Definition['program'], services: Services): Program {
  const { version, steps, soFar } = PROGRAMS[name];
  const contextOf = (execution: Execution): Context => ({ ...services, ...execution, caller: callerOf(execution.run) });
  return {
    version,
    resultSoFar: (execution) => soFar(contextOf(execution)),
    async execute(execution) {
      const context = contextOf(execution);
      try {
        return await steps(context);
      } catch (error) {
        if (!(error instanceof ApprovalNeeded)) throw error;
        if (!context.isCancelled()) context.gateway.askFor(context.caller, error);
        throw new Parked();
      }
    },
  };
}
