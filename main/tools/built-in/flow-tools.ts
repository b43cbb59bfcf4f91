import { z } from 'zod';
import type { AuditTrail } from '../../audit/trail.ts';
import { Failure, type FailureData } from '../../base/failure.ts';
import type { Flows } from '../../flows/flows.ts';
import type { Runner } from '../../flows/runner.ts';
import type { Runs } from '../../flows/runs.ts';
import type { Notes } from '../notes.ts';
import { builtIn } from './tool.ts';

const MAX_DEPTH = 2;
const MAX_CHILDREN = 25;
const MAX_PAYLOAD = 65_536;

export interface FlowToolParts {
  flows: Flows;
  runs: Runs;
  runner: Runner;
  notes: Notes;
  audit: AuditTrail;
  /** Whether a run or an agent has this session id. */
  isSession: (id: string) => boolean;
}

export type NoteOutcome = { ok: true; note_id: string } | { ok: false; error: FailureData };

export const sendNote = ({ runs, notes, audit, isSession }: FlowToolParts) =>
  builtIn({
    description: 'Leaves a note for a run that you started. Other sessions need a rule that allows the account scope.',
    input: z
      .object({
        text: z.string().min(1).max(4096),
        runtime_session_id: z.string().optional(),
        execution_id: z.string().optional().describe("A run's id"),
      })
      .refine(
        (args) => !args.runtime_session_id !== !args.execution_id,
        'give one of runtime_session_id and execution_id',
      ),
    run({ text, runtime_session_id, execution_id }, { caller, verdict }): NoteOutcome {
      const target = runtime_session_id || execution_id || '';
      const isDescendant = runs.lineage(target).some((run) => run.parent_session_id === caller.sessionId);
      if (isDescendant || (verdict.account_scope && isSession(target))) {
        return { ok: true, note_id: notes.send(caller, target, text).id };
      }
      audit.record(caller.name, 'note.refused', target.slice(0, 64), { session: caller.sessionId });
      const hint =
        'A note reaches only runs that the sender started, unless a rule on send_note allows the account scope.';
      return { ok: false, error: { code: 'note_scope_out_of_scope', hint } };
    },
  });

export const runFlow = ({ flows, runs, runner }: FlowToolParts) =>
  builtIn({
    description: 'Starts an enabled flow.',
    input: z.object({
      flow: z.string().describe("The flow's slug"),
      payload: z
        .record(z.string(), z.unknown())
        .refine((payload) => JSON.stringify(payload).length <= MAX_PAYLOAD, `is longer than ${MAX_PAYLOAD} characters`)
        .default({}),
      wait: z.boolean().default(false).describe('Answer once the run has ended or parked'),
    }),
    run({ flow: slug, payload }, { caller }) {
      const flow = flows.get(slug);
      // By its id, a flow would get past a rule that names its slug.
      if (flow.slug !== slug) throw new Failure('flow_not_found', 'Name the flow by its slug.');
      const lineage = runs.lineage(caller.sessionId);
      if (lineage.some((run) => run.flow_id === flow.id)) {
        throw new Failure('flow_cycle', 'A flow cannot start itself, or a flow that led to it.');
      }
      if (lineage.filter((run) => run.parent_session_id).length >= MAX_DEPTH) {
        throw new Failure('flow_depth_exceeded', `Flows can start flows only ${MAX_DEPTH} levels deep.`);
      }
      // An agent's session lasts for years, so only its unfinished runs count.
      const counted = caller.runId
        ? runs.startedBy(caller.runId)
        : [...runs.inState('running'), ...runs.inState('waiting')];
      if (counted.filter((run) => run.parent_session_id === caller.sessionId).length >= MAX_CHILDREN) {
        throw new Failure(
          'flow_children_exceeded',
          `A session can have at most ${MAX_CHILDREN} runs. Wait for some to end.`,
        );
      }
      return runner.start(flow, { type: 'agent', payload }, caller.name, { parentSessionId: caller.sessionId });
    },
  });
