import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { errorCode } from './failure.ts';

/** Takes ids, codes and counts. Nothing that was said, and no secret, may be passed as a message or a field. */
export interface Log {
  info(message: string, fields?: Record<string, string | number | boolean | undefined>): void;
  /** Any error is safe to pass: only its type, code and call stack are written. */
  error(message: string, cause: unknown): void;
}

const OLDER_FILES = 4;

/** One JSON object a line. A full file becomes `FILE.1`, and so on. Writes are synchronous, so a crash loses none. */
export function fileLog(file: string, maxBytes = 1_000_000): Log {
  const write = (entry: object): void => {
    try {
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) >= maxBytes) rotate(file);
      appendFileSync(file, `${JSON.stringify({ at: new Date(), ...entry })}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not turn a log line into a second failure.
    }
  };
  return {
    info: (message, fields) => write({ message, ...fields }),
    error: (message, cause) => write({ message, error: withoutMessage(cause) }),
  };
}

function rotate(file: string): void {
  for (let age = OLDER_FILES; age > 0; age--) {
    const younger = age === 1 ? file : `${file}.${age - 1}`;
    if (existsSync(younger)) renameSync(younger, `${file}.${age}`);
  }
}

/** Parsers quote their input in a message and servers echo tokens, and a stack begins with the message. */
function withoutMessage(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const lines = (error.stack ?? '').split('\n');
  return {
    type: error.name,
    code: errorCode(error)?.match(/^[\w-]{1,64}$/)?.[0],
    stack: lines.flatMap((line) => (/^ {4}at /.test(line) && !error.message.includes(line) ? line.trim() : [])),
  };
}
