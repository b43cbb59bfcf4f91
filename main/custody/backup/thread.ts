import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Failure, type FailureData } from '../../base/failure.ts';
import { workerFile } from '../../base/package.ts';
import type { jobs } from './jobs.ts';

type Jobs = typeof jobs;

export async function inThread<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
): Promise<ReturnType<Jobs[Name]>> {
  const worker = new Worker(workerFile(import.meta.url, 'backup'), { workerData: { name, input } });
  const [{ result, failure }] = (await once(worker, 'message')) as [{ result: never; failure?: FailureData }];
  if (failure) throw new Failure(failure.code, failure.hint);
  return result;
}
