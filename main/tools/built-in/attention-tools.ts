import { z } from 'zod';
import type { Requests } from '../../attention/requests.ts';
import { builtIn } from './tool.ts';

const line = z.string().trim().min(1).max(2000);
const passage = z.string().max(100_000);
const timeout = z.int().min(1).max(31_536_000).default(86_400).describe('Until it expires undecided');

const itemSchema = z.object({
  id: z.string().min(1).max(200),
  title: z.string().max(2000).optional(),
  description: passage.optional(),
  severity: z.string().max(40).optional(),
  href: z.string().max(2000).optional(),
});

export const askUser = (requests: Requests) =>
  builtIn({
    description: 'Asks a person, in Attention. With items, each row is accepted or dismissed by itself.',
    input: z.object({
      question: line,
      context: passage.optional(),
      options: z.array(line).max(20).optional(),
      allow_free_text: z.boolean().default(true),
      items: z
        .array(itemSchema)
        .refine((items) => new Set(items.map(({ id }) => id)).size === items.length, 'two rows have the same id')
        .default([]),
      timeout_seconds: timeout,
    }),
    toApprove: () => null,
    run({ items, timeout_seconds, ...body }, { caller, input, addsRows }) {
      const pending = addsRows && requests.pendingQuestion(caller.sessionId, body.question);
      if (pending) return requests.addItems(pending, items);
      // With neither options nor free text, nobody could answer.
      const allow_free_text = body.allow_free_text || !(body.options?.length || items.length);
      const question = { ...body, allow_free_text, field: input?.field, max_length: input?.maxLength };
      return requests.ask(caller, question, items, input ? null : timeout_seconds);
    },
  });

export const requestApproval = (requests: Requests) =>
  builtIn({
    description: 'Asks a person, in Attention, to approve or deny an operation.',
    input: z.object({ operation: line, context: passage, reasoning: passage, timeout_seconds: timeout }),
    toApprove: () => null,
    run({ timeout_seconds, ...body }, { caller, call }) {
      return requests.requestApproval(caller, { ...body, call }, timeout_seconds);
    },
  });
