import { describeFailure } from '../../base/failure.ts';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';
import { levelOf, NOTHING_DB } from './hearing.ts';
import { deviceNames, openMicrophone } from './microphone.ts';
import { recordTake } from './take.ts';
import type { Answers, Report, Request } from './process.ts';

const CHECK_SECONDS = 1.5;

const request: Request = JSON.parse(process.argv[2]!);
const report = (message: Report): void => void process.send!(message, () => {});

let stopped = false;
process.on('message', () => (stopped = true));
// A microphone never outlives its server. What was heard is on disk.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl+C reaches every process of a terminal; what it means for a recording is the client's to say.
process.on('SIGINT', () => {});

try {
  report({ type: 'answer', answer: await answer() });
} catch (error) {
  report({ type: 'failure', failure: describeFailure(error) });
}

async function answer(): Promise<Answers[Request['type']]> {
  if (request.type === 'list') return deviceNames();
  if (request.type === 'check') return check(request.device);
  return recordTake(request, {
    open: () => openMicrophone(request.device),
    now: () => Date.now() / 1000,
    shouldStop: () => stopped,
    onStart: (device) => report({ type: 'started', device }),
    onLevel: (level) => report({ type: 'level', level }),
    onGap: (gap) => report({ type: 'gap', gap }),
  });
}

function check(device?: string): Answers['check'] {
  const microphone = openMicrophone(device);
  let loudest = -100;
  try {
    for (let samples = 0; samples < CHECK_SECONDS * SAMPLE_RATE;) {
      const frame = microphone.read();
      samples += frame.length;
      loudest = Math.max(loudest, levelOf(frame));
    }
  } catch {
    // A device that gives no frames hears nothing.
  }
  return { device: microphone.name, level_db: loudest, hears_nothing: loudest <= NOTHING_DB };
}
