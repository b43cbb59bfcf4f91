import type { Asker } from '../attention/request.ts';
import { allowedTools } from '../flows/definition.ts';
import type { Run } from '../flows/runs.ts';

/** Whoever calls a tool: a run, as its flow, or an outside agent. */
export interface Caller extends Asker {
  /** What `own` scope means: every run of a flow shares it. */
  agentId: string;
  tools: string[];
  grants: string[];
}

export function callerOf({ id, flow_id, definition, grants }: Run): Caller {
  return { name: definition.name, sessionId: id, runId: id, agentId: flow_id, tools: allowedTools(definition), grants };
}

/** Splits `SERVER/TOOL`. A built-in tool has no server. */
export function splitToolName(name: string): { server: string; tool: string } {
  const slash = name.indexOf('/');
  return { server: name.slice(0, Math.max(slash, 0)), tool: name.slice(slash + 1) };
}
