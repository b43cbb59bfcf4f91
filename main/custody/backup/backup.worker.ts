import { parentPort, workerData } from 'node:worker_threads';
import { describeFailure } from '../../base/failure.ts';
import { jobs } from './jobs.ts';

const { name, input } = workerData as { name: keyof typeof jobs; input: never };
try {
  parentPort?.postMessage({ result: jobs[name](input) });
} catch (error) {
  parentPort?.postMessage({ failure: describeFailure(error) });
}
