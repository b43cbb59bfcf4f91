import { Failure } from '../base/failure.ts';
import { NOT_SENT, OUTCOME_UNKNOWN } from '../base/mcp-result.ts';

export interface Ticket {
  site: string;
  title: string;
  body: string;
}

/** Makes one attempt, and resolves with the receiver's answer. It fails in one of the three ways below. */
export type Send = (ticket: Ticket) => Promise<string>;

export function notSent(cause: string): Failure {
  return new Failure(NOT_SENT, `${cause} Nothing was sent.`);
}

export function refused(cause: string): Failure {
  return new Failure('ticket_refused', `${cause} Check the ticket set-up, then send it again.`);
}

export function mayHaveArrived(cause: string): Failure {
  return new Failure(OUTCOME_UNKNOWN, `${cause} The ticket may have arrived. Look for it before sending it again.`);
}

export function heading({ site, title }: Ticket): string {
  return `[${site}] ${title}`.replace(/[\s\p{Cc}]+/gu, ' ');
}
