import type { ZodError, ZodType } from 'zod';

/** A failure as it crosses a process boundary or is stored. */
export interface FailureData {
  code: string;
  /** Names the cause and what to do next. Never holds transcript text. */
  hint: string;
}

/** Something that is expected to go wrong now and then, and that a person can act on. Any other error is a bug. */
export class Failure extends Error {
  readonly code: string;
  readonly hint: string;

  constructor(code: string, hint: string, options?: ErrorOptions) {
    super(`${code}: ${hint}`, options);
    this.code = code;
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export const DATABASE_DAMAGED: FailureData = {
  code: 'database_damaged',
  hint: 'The database is damaged. Restore it: shiftscribe backups restore',
};

export function describeFailure(error: unknown): FailureData {
  if (error instanceof Failure) return { code: error.code, hint: error.hint };
  // SHMSIZE is what SQLite says when there is no room to open a database.
  if (['ENOSPC', 'EDQUOT', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE'].includes(errorCode(error) ?? '')) {
    return { code: 'disk_full', hint: 'The disk is full. What was stored is intact. Free some space, then try again.' };
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? '')) {
    return DATABASE_DAMAGED;
  }
  // A parser's message quotes its input, and a hint is stored with its run.
  return { code: 'internal_error', hint: `Unexpected error: ${messageOf(error).replace(/".*"/s, '"…"')}` };
}

/** Checks input from outside, and refuses it with a message that names each bad field. */
export function checked<T>(schema: ZodType<T>, input: unknown, code = 'invalid_request'): T {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw refusal(parsed.error, code);
  return parsed.data;
}

export function refusal({ issues }: ZodError, code = 'invalid_request'): Failure {
  return new Failure(
    code,
    issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message)).join('; '),
  );
}
