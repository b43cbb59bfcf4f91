import { randomUUID } from 'node:crypto';
import { BUILT_IN_NAMES, type BuiltInName } from '../../main/tools/built-in/index.ts';
import type { Caller } from '../../main/tools/caller.ts';
import type { Site } from '../support/site.ts';

/** Calls built-in tools through the gateway, as a new agent that has all of them. */
export function callerAt(site: Site, overrides: Partial<Caller> = {}) {
  const identity = { name: 'tester', agentId: randomUUID(), sessionId: randomUUID() };
  const caller = { ...identity, tools: [...BUILT_IN_NAMES], grants: [], ...overrides };
  return (name: BuiltInName, args: any = {}): any => site.engine.gateway.call(caller, name, args);
}
