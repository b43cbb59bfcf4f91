import { appendFileSync } from 'node:fs';

/** Takes ids, codes and counts. Nothing that was said, and no secret, may be passed in. */
export interface Log {
  info(message: string, fields?: Record<string, string | number | boolean | undefined>): void;
  error(message: string, cause: unknown): void;
}

export function fileLog(file: string): Log {
  const write = (entry: object): void => {
    try {
      appendFileSync(file, `${JSON.stringify({ at: new Date(), ...entry })}\n`);
    } catch {
      // A full disk must not turn a log line into a second failure.
    }
  };
  return {
    info: (message, fields) => write({ message, ...fields }),
    error: (message, cause) => write({ message, error: cause instanceof Error ? cause.stack : String(cause) }),
  };
}
