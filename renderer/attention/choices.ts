import type { Verb } from './decisions.ts';
import type { Row } from './rows.ts';

/** `yes` and `no` are on the keys A and D. `others` take a deliberate press of their button. */
interface Choices {
  yes?: Verb;
  no?: Verb;
  others?: Verb[];
}

export const KEYS = { yes: 'A', no: 'D' } as const;

const BY_KIND: Record<Exclude<Row['kind'], 'delivery'>, Choices> = {
  suggestion: { yes: 'accept', no: 'dismiss' },
  approval: { yes: 'approve', no: 'deny' },
  question: { others: ['decline'] },
  expired: { yes: 'raiseAgain', no: 'clear' },
  failure: { yes: 'retry', no: 'clear' },
  unevaluated: {},
};

const BY_DELIVERY: Record<string, Choices> = {
  waiting: { no: 'withdraw' },
  stale: { yes: 'sendAgain', no: 'withdraw' },
  refused: { yes: 'sendAgain', no: 'withdraw' },
  // A key pressed out of habit must not file a ticket twice.
  unknown: { others: ['arrived', 'sendAgain', 'withdraw'] },
};

export function choicesFor(row: Row): Choices {
  return row.kind === 'delivery' ? (BY_DELIVERY[row.entry.state] ?? {}) : BY_KIND[row.kind];
}
