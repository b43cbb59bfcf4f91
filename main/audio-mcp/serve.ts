import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ModelStore } from '../models/store.ts';
import { Recorder } from './capture/recorder.ts';
import { audioServer } from './server.ts';
import { Spool } from './spool.ts';
import { TranscriptionQueue } from './transcription/queue.ts';
import { Uploads } from './uploads.ts';

const SWEEP_MILLISECONDS = 600_000;

/** Serves over stdio until the client has gone. */
export async function serveAudio({
  spoolFolder,
  modelsFolder,
}: {
  spoolFolder: string;
  modelsFolder: string;
}): Promise<void> {
  const spool = new Spool(spoolFolder, () => new Date());
  const uploads = new Uploads(spool);
  const queue = new TranscriptionQueue(spool, new ModelStore(modelsFolder));
  const recorder = new Recorder(spool, queue);
  const server = audioServer({ spool, uploads, queue, recorder });

  const sweep = (): void => spool.sweep((ref) => queue.has(ref));
  sweep();
  setInterval(sweep, SWEEP_MILLISECONDS).unref();

  // Ctrl+C in a client's terminal is meant for the client, which may want to stop a recording in good order.
  if (!process.stdin.isTTY) process.on('SIGINT', () => {});
  const gone = new Promise<unknown>((resolve) => {
    process.stdin.once('end', resolve);
    process.stdout.on('error', resolve);
    server.onclose = () => resolve(undefined);
  });
  await server.connect(new StdioServerTransport());
  await gone;

  await server.close();
  process.stdin.destroy();
  uploads.discardAll();
  await recorder.close();
  // An exit would wait for inference, which can take many seconds. All that is worth keeping is on disk.
  if (!(await queue.close())) process.kill(process.pid, 'SIGKILL');
}
