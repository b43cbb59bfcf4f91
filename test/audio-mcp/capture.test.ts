import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ensureModels } from '../support/models.ts';
import { hasPulseAudio, startPulseAudio } from '../support/pulse-audio.ts';
import { CLIP, ffmpeg, isInstalled, SAMPLE, startServer } from './support.ts';

const SHIFT = { site: 'nord', shift: 'late', consent_basis: 'works-agreement' };
const patiently = { timeout: 30_000, interval: 100 };
const opening = () => ffmpeg('opening.wav', `-i ${CLIP} -t 6.5`);
const ending = () => ffmpeg('ending.wav', `-ss 12.5 -i ${CLIP}`);

async function setUp() {
  const pulse = await startPulseAudio(onTestFinished);
  const server = await startServer({ env: pulse.env });
  const start = async (options = {}) => {
    const { audio_ref } = await server.call('start_recording', { ...SHIFT, ...options });
    return { audio_ref, status: () => server.call('recording_status', { audio_ref }) };
  };
  return { pulse, ...server, start };
}

describe.skipIf(!hasPulseAudio || !isInstalled('ffmpeg'))('recording (needs PulseAudio and ffmpeg)', () => {
  beforeAll(() => ensureModels('whisper-tiny').then(() => {}));

  test('the microphone check tells sound from none, and nothing is stored without consent', async () => {
    const { pulse, call, spool } = await setUp();
    expect((await call('list_devices')).devices).toEqual(['Monitor of Floor']);
    expect(await call('check_microphone')).toMatchObject({ device: 'Monitor of Floor', hears_nothing: true });
    const [heard] = await Promise.all([call('check_microphone'), pulse.play(opening())]);
    expect(heard.level_db).toBeGreaterThan(-40);

    await expect(call('start_recording', { ...SHIFT, consent_basis: ' ' })).rejects.toThrow('consent_basis');
    await expect(call('get_audio', { site: 'nord', shift: 'late', record_seconds: 1 })).rejects.toThrow(
      'consent_basis',
    );
    await expect(call('start_recording', { ...SHIFT, device: 'Headset' })).rejects.toThrow('microphone_missing');
    expect(readdirSync(spool)).toEqual([]);
  });

  test('a pause records nothing, and live cues go ahead of a long file', async () => {
    const { pulse, add, call, start, transcribe } = await setUp();
    const long = (await add(ffmpeg('long.wav', `-stream_loop 39 -i ${SAMPLE}`))).audio_ref;
    const released = transcribe(long).catch((error) => error.message);
    const { audio_ref, status } = await start({ language: 'en' });
    await expect(start()).rejects.toThrow('already_recording');
    await expect(transcribe(audio_ref)).rejects.toThrow('audio_not_ready');
    await pulse.play(opening());
    const paused = await call('pause_recording', { audio_ref });
    await expect.poll(async () => (await status()).cue_count, patiently).toBeGreaterThan(0);
    expect(await status()).toMatchObject({ state: 'paused', seconds: paused.seconds });

    await call('resume_recording', { audio_ref });
    await pulse.play(ending());
    expect(await call('stop_recording', { audio_ref })).toMatchObject({
      state: 'ready',
      stop_reason: 'requested',
      gaps: [],
    });
    expect((await transcribe('nord/late')).text).toMatch(/(guard|conveyor|loose).*(suggest|pallet|loading)/is);
    expect((await call('transcription_status', { audio_ref: long })).state).toBe('running');
    await call('release_audio', { audio_ref: long });
    expect(await released).toMatch('released');
  });

  test('after a crash the recording is offered again, can go on, and its gap is marked', async () => {
    const { pulse, start, spool, pid } = await setUp();
    const { audio_ref } = await start();
    const { call, transcribe } = await startServer({ spool, env: pulse.env });
    await pulse.play(opening());
    expect((await call('list_audio')).recordings).toMatchObject([{ state: 'recording' }]);
    process.kill(pid, 'SIGKILL');

    await expect
      .poll(async () => (await call('list_audio')).recordings, patiently)
      .toMatchObject([{ ...SHIFT, state: 'interrupted', stop_reason: 'crash', kept_until: null }]);
    await call('resume_recording', { audio_ref });
    await pulse.play(ending());
    await call('stop_recording', { audio_ref });
    expect((await transcribe(audio_ref)).text).toMatch(
      /(guard|conveyor|loose).*\[Recording interrupted, \d+ s\].*(suggest|pallet|loading)/is,
    );
  });

  test('a short sleep is a gap, and the recording goes on', async () => {
    const { start, pid } = await setUp();
    const { status } = await start();
    await sleep(500);
    const capturing = Number(execFileSync('pgrep', ['-P', String(pid)]));
    process.kill(capturing, 'SIGSTOP');
    await sleep(3000);
    process.kill(capturing, 'SIGCONT');
    await expect.poll(status, patiently).toMatchObject({ state: 'recording', gaps: [{ reason: 'sleep' }] });
  });

  test('an unplugged microphone warns, and is taken up again when it is back', async () => {
    const { pulse, start } = await setUp();
    const { status } = await start();
    pulse.unplug();
    await expect.poll(status, patiently).toMatchObject({ hears_nothing: true });
    pulse.plugIn();
    await expect.poll(status, patiently).toMatchObject({ state: 'recording', gaps: [{ reason: 'microphone_lost' }] });
  });

  test('it warns of silence, and stops after long silence or a set length', async () => {
    const { call, start } = await setUp();
    const { status } = await start({ silence_seconds: 5 });
    await expect.poll(status, patiently).toMatchObject({ state: 'recording', hears_nothing: true });
    await expect.poll(status, patiently).toMatchObject({ state: 'ready', stop_reason: 'silence' });

    const { seconds, content } = await call('get_audio', { ...SHIFT, record_seconds: 1.5 });
    expect(seconds).toBe(1.5);
    expect(Buffer.from(content[0].data, 'base64').readUInt32LE(40)).toBe(48_000);
  });
});
