import { notifications } from '@mantine/notifications';
import { TRPCClientError } from '@trpc/client';
import { FAILURES, useFailureText } from './failure-messages.ts';

export interface FailureData {
  code: string;
  hint: string;
}

/** What was asked for is not there, so trying again cannot help. */
export const GONE = ['artifact_not_found', 'item_not_found'];

/** Their titles, in the reader's language, say enough. Their hints add nothing, or speak of the command line. */
const SAID_BY_TITLE = [
  'engine_unreachable',
  'pin_wrong',
  'reviewer_required',
  'administrator_required',
  'model_missing',
  ...GONE,
];

/** Takes whatever a call threw, or a failure that a run has stored. */
export function failureOf(error: unknown): FailureData {
  const { code, hint } = asThrown(error);
  return { code, hint: SAID_BY_TITLE.includes(code) ? '' : hint };
}

function asThrown(error: unknown): FailureData {
  if (error instanceof TRPCClientError) return error.data?.failure ?? { code: 'engine_unreachable', hint: '' };
  if (error instanceof Object && 'hint' in error) return error as FailureData;
  return { code: 'internal_error', hint: error instanceof Error ? error.message : String(error) };
}

/** What happened, in the reader's language. The engine's hint, in English, has the particulars. */
export function failureTitle({ code }: FailureData): string {
  return useFailureText.now(code in FAILURES.en ? (code as keyof typeof FAILURES.en) : 'internal_error');
}

export function notifyFailure(error: unknown): void {
  const failure = failureOf(error);
  notify({ color: 'red', title: failureTitle(failure), message: failure.hint, autoClose: 12_000 });
}

export function notifyDone(message: string): void {
  notify({ color: 'green', message, role: 'status' });
}

function notify(notification: Parameters<typeof notifications.show>[0]): void {
  const closeButtonProps = { 'aria-label': useFailureText.now('close') };
  notifications.show({ withBorder: true, closeButtonProps, ...notification });
}
