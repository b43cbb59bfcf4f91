import { parentPort, workerData } from 'node:worker_threads';
import { describeFailure } from '../../base/failure.ts';
import { loadRecognizer } from '../recognition/recognizer.ts';
import type { Command, Report } from './thread.ts';
import { type Task, transcribe } from './transcribe.ts';

const report = (message: Report): void => parentPort!.postMessage(message);
const recognizer = loadRecognizer(workerData.modelFolder);
// A model that does not load fails the first task.
void recognizer.catch(() => {}).then(() => report({ type: 'loaded' }));

let controller = new AbortController();
let growing = false;

parentPort!.on('message', (command: Command) => {
  if (command.type === 'run') void run(command.task);
  else if (command.type === 'abort') controller.abort();
  else growing = false;
});

async function run(task: Task): Promise<void> {
  controller = new AbortController();
  growing = task.live;
  try {
    for await (const step of transcribe(await recognizer, task, () => growing, controller.signal))
      report({ type: 'step', step });
    report({ type: 'ended' });
  } catch (error) {
    report({ type: 'ended', failure: controller.signal.aborted ? undefined : describeFailure(error) });
  }
}
