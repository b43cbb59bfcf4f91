import type { Definition } from '../flows/definition.ts';
import { Parked } from '../flows/journal.ts';
import type { Program } from '../flows/runner.ts';
import { callerOf } from '../tools/caller.ts';
import { ApprovalNeeded } from '../tools/gateway.ts';
import { audioTranscription, emptyTranscription } from './audio-transcription.ts';
import type { Context, Services } from './context.ts';
import { emptyHandover, shiftHandover } from './shift-handover.ts';
import { emptyEvaluation, transcriptEvaluation } from './transcript-evaluation.ts';

const PROGRAMS = {
  'audio-transcription': { version: 1, steps: audioTranscription, emptyResult: emptyTranscription },
  'transcript-evaluation': { version: 1, steps: transcriptEvaluation, emptyResult: emptyEvaluation },
  'shift-handover': { version: 1, steps: shiftHandover, emptyResult: emptyHandover },
};

export function programNamed(name: Definition['program'], services: Services): Program {
  const { steps, ...program } = PROGRAMS[name];
  return {
    ...program,
    async execute(execution) {
      const context: Context = { ...services, ...execution, caller: callerOf(execution.run) };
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
