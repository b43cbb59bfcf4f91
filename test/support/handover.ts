import { EVALUATION, vttOf } from './site.ts';

/** For the real analyst: a hazard to fix, a plain report, and a suggestion. */
export const HANDOVER = vttOf(
  'The guard on the baler is broken and hanging off. Maintenance needs to fix it before anyone runs it.',
  'Forty loads went out, all on time.',
  'I think we should move the weekly count to Fridays, but that is for the site manager to decide.',
);

/** The command that evaluates everything, and sends actions to the server `tickets`. */
export const ENABLE_WITH_TICKETS =
  `flows enable ${EVALUATION} --scope account --grant-account-scope --tool tickets/create_task`.split(' ');
