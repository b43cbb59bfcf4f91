import { z } from 'zod';
import type { CallToolResult } from '../base/mcp-result.ts';

/** Most clients give up on a call after 60 seconds, and would then never learn the request's id. */
const USUAL_WAIT_SECONDS = 30;

/** What an agent can add to a call that asks a person. */
export const waitSchema = z.object({
  wait_seconds: z
    .int()
    .min(0)
    .max(86_400)
    .default(USUAL_WAIT_SECONDS)
    .describe('How long this call waits for the decision. While the status is pending, make the same call again.'),
});

/** The answer to a call as things stand. The engine never waits; whoever speaks MCP does, so that engines can come and go. */
export interface Reply {
  result: CallToolResult;
  /** Set while waiting could bring a better answer. */
  awaits?: {
    link: string;
    /** Left out for a run, which ends or parks by itself. */
    seconds?: number;
    /** A rule holds the call back. It is to be made again once the approval is decided. */
    held?: boolean;
  };
}
