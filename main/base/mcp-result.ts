import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { describeFailure, Failure } from './failure.ts';

export type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';

/** Error codes by which a tool that passes a call on says that it did not leave, or that it may have arrived. */
export const NOT_SENT = 'not_sent';
export const OUTCOME_UNKNOWN = 'outcome_unknown';

/** Structured content, repeated as text for clients that read only blocks. */
export function dataResult(data: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(data) }], structuredContent: { ...data } };
}

export function errorResult(cause: unknown): CallToolResult {
  const error = describeFailure(cause);
  return {
    isError: true,
    content: [{ type: 'text', text: `${error.code}: ${error.hint}` }],
    structuredContent: { error },
  };
}

export function resultText({ content, structuredContent }: CallToolResult): string {
  const text = content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
  return text || (structuredContent ? JSON.stringify(structuredContent) : '');
}

/** The reverse of `errorResult`, for any server's error result. */
export function resultFailure(result: CallToolResult): Failure {
  const { code, hint } = (result.structuredContent?.error ?? {}) as Record<string, unknown>;
  if (typeof code === 'string' && typeof hint === 'string') return new Failure(code, hint);
  return new Failure('tool_failed', `The server said: ${resultText(result).slice(0, 300)}`);
}
