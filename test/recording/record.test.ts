import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { ensureModels } from '../support/models.ts';
import { hasPulseAudio, startPulseAudio } from '../support/pulse-audio.ts';
import { scratchFolder } from '../support/site.ts';

const RECORDING = join(import.meta.dirname, '../fixtures/handover.ogg');
const LABELS = ['--site', 'nord', '--shift', 'late', '--consent-basis', 'agreed'];

describe.skipIf(!hasPulseAudio)('recording through PulseAudio, which must be installed', () => {
  beforeAll(() => ensureModels('whisper-tiny', 'minilm').then(() => {}));

  async function recording() {
    const pulse = await startPulseAudio(onTestFinished);
    const shiftscribe = commandLine(scratchFolder(), pulse.env);
    const recorder = shiftscribe.start('--json', 'record', ...LABELS);
    onTestFinished(() => void recorder.kill('SIGKILL'));
    for (let said = ''; !said.includes('Recording.');) said = String(await once(recorder.stderr, 'data'));
    return { pulse, recorder, ...shiftscribe };
  }

  test('what the microphone hears until Ctrl-C becomes a transcript', async () => {
    const { pulse, recorder, run, json } = await recording();
    await pulse.play(RECORDING);
    recorder.kill('SIGINT');
    const { result } = JSON.parse(await text(recorder.stdout));
    expect((await run('artifacts', 'cat', result.transcript_artifact_id)).stdout).toMatch(/guard|conveyor|pallet/i);
    expect((await json('recordings', 'list')).value).toEqual([]);
  });

  test('after a crash, what was recorded is offered again, with its consent basis', async () => {
    const { pulse, recorder, json } = await recording();
    await Promise.race([pulse.play(RECORDING).catch(() => {}), setTimeout(6000)]);
    recorder.kill('SIGKILL');
    const kept = async () => (await json('recordings', 'list')).value;
    await expect
      .poll(kept, { timeout: 30_000, interval: 500 })
      .toMatchObject([{ state: 'interrupted', kept_until: null }]);
    const { value } = await json('recordings', 'transcribe', (await kept())[0].audio_ref);
    expect(value.result).toMatchObject({ status: 'success', site: 'nord', consent_basis: 'agreed' });
  });

  test('without a consent basis nothing is recorded', async () => {
    const { json } = commandLine(scratchFolder(), (await startPulseAudio(onTestFinished)).env);
    const refused = await json('record', '--site', 'nord', '--shift', 'late');
    expect(refused).toMatchObject({ code: 1, value: { error: { hint: expect.stringContaining('consent_basis') } } });
    expect((await json('recordings', 'list')).value).toEqual([]);
  });
});
