import { type Schema, Validator } from '@cfworker/json-schema';
import { messageOf } from '../base/failure.ts';
import type { ToolSpec } from './servers.ts';

/** Why these arguments do not fit the tool's schema, if they do not. */
export function argumentProblem({ inputSchema }: ToolSpec, args: Record<string, unknown>): string | undefined {
  try {
    const { errors } = new Validator(structuredClone(inputSchema) as Schema, '2020-12').validate(args);
    const deepest = errors.at(-1);
    return deepest && `${deepest.instanceLocation.replace(/^#\/?/, '') || 'arguments'}: ${deepest.error}`;
  } catch (error) {
    return `The tool's own schema is faulty: ${messageOf(error)}`;
  }
}
