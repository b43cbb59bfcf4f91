// node test/bench/audio-server.ts long [wav|m4a|mp3]: peak memory and last cue, for 24 minutes and for 4 hours (Linux).
// node test/bench/audio-server.ts stop [MINUTES]: from Stop to the stored transcript and summary, through PulseAudio, in real time.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { DEFAULT_SPEECH_MODEL } from '../../main/models/catalog.ts';
import { parseTranscript } from '../../main/transcript/read.ts';
import { connectAudioServer } from '../audio-mcp/client.ts';
import { commandLine } from '../support/command.ts';
import { ensureModels } from '../support/models.ts';
import { startPulseAudio } from '../support/pulse-audio.ts';

const SAMPLE = 'main/cli/sample/shift.ogg';
const SAMPLE_SECONDS = 94;
const UNIT_SECONDS = 480;

const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
const models = await ensureModels(DEFAULT_SPEECH_MODEL);
const cleanUps: (() => unknown)[] = [() => rmSync(scratch, { recursive: true })];
const secondsSince = (start: number) => Math.round(performance.now() - start) / 1000;

async function connect() {
  const server = await connectAudioServer(join(scratch, 'spool'), models.folder, {
    SHIFTSCRIBE_SPEECH_MODEL: DEFAULT_SPEECH_MODEL,
  });
  cleanUps.unshift(() => server.client.close());
  return server;
}

function ffmpeg(name: string, ...args: (string | number)[]) {
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...args.map(String), join(scratch, name)]);
  return join(scratch, name);
}

/** At 44.1 kHz. The short file is three samples, each behind silence; the long one starts and ends with those. */
async function long(format = 'wav') {
  const delay = `adelay=${(UNIT_SECONDS - SAMPLE_SECONDS) * 1000}`;
  const speech = ffmpeg(`speech.${format}`, '-i', SAMPLE, '-af', delay, '-ar', 44_100);
  const quiet = ffmpeg(`quiet.${format}`, '-f', 'lavfi', '-i', 'anullsrc=r=44100:cl=mono', '-t', UNIT_SECONDS);
  const short = [speech, speech, speech];
  for (const units of [short, [...short, ...Array(24).fill(quiet), ...short]]) {
    const { add, transcribe, client, pid } = await connect();
    writeFileSync(join(scratch, 'list'), units.map((unit) => `file ${basename(unit)}\n`).join(''));
    const file = ffmpeg(`long.${format}`, '-f', 'concat', '-i', join(scratch, 'list'), '-c', 'copy');
    const started = performance.now();
    const { audio_ref, seconds } = await add(file);
    const secondsToAdd = secondsSince(started);
    const { cues } = await transcribe(audio_ref, {}, { onprogress: () => {}, resetTimeoutOnProgress: true });
    const peakMegabytes = Math.round(
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1000,
    );
    const lastCueBeforeEnd = (seconds - cues.at(-1)!.end!).toFixed(2);
    console.log({
      format,
      minutes: Math.round(seconds / 60),
      peakMegabytes,
      lastCueBeforeEnd,
      cues: cues.length,
      secondsToAdd,
    });
    await client.close();
  }
}

async function stop(minutes = '10') {
  const pulse = await startPulseAudio((cleanUp) => cleanUps.unshift(cleanUp));
  const speech = ffmpeg('speech.wav', '-stream_loop', -1, '-i', SAMPLE, '-t', Number(minutes) * 60);
  const shiftscribe = commandLine(join(scratch, 'data'), {
    ...pulse.env,
    SHIFTSCRIBE_SPEECH_MODEL: DEFAULT_SPEECH_MODEL,
  });
  const recorder = shiftscribe.start(
    '--json',
    'record',
    '--site',
    'bench',
    '--shift',
    'late',
    '--consent-basis',
    'synthetic voices',
  );
  for (let said = ''; !said.includes('Recording.');) said = String(await once(recorder.stderr, 'data'));
  await pulse.play(speech);
  const started = performance.now();
  recorder.kill('SIGINT');
  const { state, result } = JSON.parse(String(await once(recorder.stdout, 'data')));
  const secondsFromStop = secondsSince(started);
  const { stdout } = await shiftscribe.run('artifacts', 'cat', result.transcript_artifact_id);
  console.log({ state, secondsFromStop, cues: parseTranscript(stdout).cues.length });
}

try {
  await (process.argv[2] === 'stop' ? stop : long)(process.argv[3]);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
