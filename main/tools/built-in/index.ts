import type { ArtifactStore } from '../../artifacts/store.ts';
import type { Requests } from '../../attention/requests.ts';
import { depositArtifact, getArtifact, searchArtifacts } from './artifact-tools.ts';
import { askUser, requestApproval } from './attention-tools.ts';
import { type FlowToolParts, runFlow, sendNote } from './flow-tools.ts';

export const createBuiltIns = (parts: FlowToolParts & { artifacts: ArtifactStore; requests: Requests }) => ({
  search_artifacts: searchArtifacts(parts.artifacts),
  get_artifact: getArtifact(parts.artifacts),
  deposit_artifact: depositArtifact(parts.artifacts),
  ask_user: askUser(parts.requests),
  request_approval: requestApproval(parts.requests),
  send_note: sendNote(parts),
  run_flow: runFlow(parts),
});

export type BuiltIns = ReturnType<typeof createBuiltIns>;
export type BuiltInName = keyof BuiltIns;

export const BUILT_IN_NAMES = [
  'search_artifacts',
  'get_artifact',
  'deposit_artifact',
  'ask_user',
  'request_approval',
  'send_note',
  'run_flow',
] as const satisfies BuiltInName[];
