import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { describeFailure } from './failure.ts';

export type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';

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
