import { fork } from 'node:child_process';
import { Failure, type FailureData } from '../../base/failure.ts';
import { workerFile } from '../../base/package.ts';
import type { Gap, StopReason } from '../spool.ts';
import type { Level } from './hearing.ts';
import type { Take } from './take.ts';

export type Request =
  | { type: 'list' }
  | { type: 'check'; device?: string }
  | ({ type: 'record'; device?: string } & Take);

export interface Answers {
  list: string[];
  check: Level & { device: string };
  record: StopReason;
}

export type CaptureEvent =
  | { type: 'started'; device: string }
  | { type: 'level'; level: Level }
  | { type: 'gap'; gap: Gap };
export type Report = CaptureEvent | { type: 'answer'; answer: unknown } | { type: 'failure'; failure: FailureData };

/** A read gives up after a second, so a process that takes this long to stop hangs in the sound system. */
const STOP_MILLISECONDS = 3000;
const ANSWER_MILLISECONDS = 20_000;

/**
 * Each use of the sound system has a process of its own, whose end closes the microphone: the library's own way to close
 * one never returns once it has been unplugged. `signal` ends a recording in good order.
 */
export function inCaptureProcess<R extends Request>(
  request: R,
  onEvent?: (event: CaptureEvent) => void,
  signal?: AbortSignal,
): Promise<Answers[R['type']]> {
  const child = fork(workerFile(import.meta.url, 'capture'), [JSON.stringify(request)], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const killAfter = (milliseconds: number): NodeJS.Timeout =>
    setTimeout(() => child.kill('SIGKILL'), milliseconds).unref();
  const unanswered = killAfter(ANSWER_MILLISECONDS);
  signal?.addEventListener('abort', () => child.send('stop', () => killAfter(STOP_MILLISECONDS)));

  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', () =>
      reject(
        new Failure(
          'microphone_unavailable',
          'The sound system did not answer. Plug the microphone in again, or restart the workstation.',
        ),
      ),
    );
    child.on('message', (report: Report) => {
      clearTimeout(unanswered);
      if (report.type !== 'answer' && report.type !== 'failure') return onEvent?.(report);
      child.kill('SIGKILL');
      if (report.type === 'answer') resolve(report.answer as Answers[R['type']]);
      else reject(new Failure(report.failure.code, report.failure.hint));
    });
  });
}
