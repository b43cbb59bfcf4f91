import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { ensureModels } from '../support/models.ts';
import { scratchFolder } from '../support/scratch.ts';
import { CLIP, ffmpeg, isInstalled, SAMPLE, startServer } from './support.ts';

const patiently = { timeout: 60_000, interval: 50 };

beforeAll(() => ensureModels('whisper-tiny').then(() => {}));

test('a file is added, fetched, transcribed and released', async () => {
  const { add, call, transcribe, spool } = await startServer();
  const bytes = readFileSync(CLIP);
  const { audio_ref, seconds, sha256 } = await add(CLIP, { name: 'handover.ogg', site: 'nord', shift: 2 });
  expect(seconds).toBeCloseTo(18, 0);
  expect(sha256).toBe(createHash('sha256').update(bytes).digest('hex'));

  const fetched = await call('get_audio', { site: 'Nord ', shift: '2' });
  expect(fetched).toMatchObject({
    audio_ref,
    content: [{ type: 'audio', mimeType: 'audio/ogg', data: bytes.toString('base64') }],
  });

  const { text, language, cues } = await transcribe('nord/2');
  expect(text).toMatch(/conveyor.*maintenance.*loading dock/is);
  expect(language).toBe('en');
  expect(await call('transcription_status', { audio_ref, after_cue: 1 })).toMatchObject({
    state: 'done',
    cues: { length: cues.length - 1 },
  });
  expect((await call('list_audio')).recordings).toMatchObject([{ audio_ref, name: 'handover.ogg', state: 'ready' }]);

  expect((await call('release_audio', { audio_ref })).released).toBe(true);
  expect((await call('release_audio', { audio_ref })).released).toBe(false);
  expect(readdirSync(spool)).toEqual([]);
});

test('bad input is refused with its cause and leaves nothing', async () => {
  const { add, call, spool } = await startServer();
  await expect(add(Buffer.alloc(0))).rejects.toThrow('audio_empty');
  await expect(add('package.json')).rejects.toThrow('audio_unsupported');
  await expect(add(readFileSync(CLIP).subarray(0, 50_000))).rejects.toThrow('audio_cut_off');
  await expect(call('add_audio', { data: Buffer.alloc(1 << 20, 'text').toString('base64') })).rejects.toThrow(
    'audio_unsupported',
  );
  await expect(call('add_audio', { data: '', size_bytes: 2 ** 40 })).rejects.toThrow('audio_too_large');
  await expect(call('add_audio', { data: 'no base64!' })).rejects.toThrow('invalid_request: data');
  await expect(call('transcribe_audio', { audio_ref: CLIP })).rejects.toThrow('audio_not_found');
  expect(readdirSync(spool)).toEqual([]);
});

test('without the model it says what to do, and keeps the audio and serves on', async () => {
  const { add, call, transcribe } = await startServer({ models: scratchFolder() });
  const { audio_ref } = await add(CLIP);
  await expect(transcribe(audio_ref)).rejects.toThrow(/model_missing.*models download/);
  expect(await call('transcription_status', { audio_ref })).toMatchObject({
    state: 'failed',
    error: { code: 'model_missing' },
  });
});

test('the server ends when its input closes', async () => {
  const server = spawn(process.execPath, ['test/audio-mcp/entry.ts', scratchFolder(), scratchFolder()]);
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});

describe.skipIf(!isInstalled('ffmpeg'))('with files made by ffmpeg', () => {
  test('large audio is read in parts through a link', async () => {
    const { add, call, client } = await startServer();
    const file = ffmpeg('large.wav', `-i ${CLIP} -ar 96000 -ac 2`);
    const { audio_ref } = await add(file);
    const [link] = (await call('get_audio', { site: 'a', shift: 'b', audio_ref })).content;
    const parts = [];
    for (let uri = link.uri; uri;) {
      const { contents, _meta }: any = await client.readResource({ uri });
      parts.push(Buffer.from(contents[0].blob, 'base64'));
      uri = _meta?.next;
    }
    expect(link).toMatchObject({ type: 'resource_link', mimeType: 'audio/wav', size: readFileSync(file).length });
    expect(Buffer.concat(parts).equals(readFileSync(file))).toBe(true);
  });

  test('a WAV file past the limit is refused at its first chunk', async () => {
    const { call } = await startServer();
    const start = readFileSync(ffmpeg('long.wav', `-i ${CLIP}`));
    start.writeUInt32LE(25 * 3600 * 32_000, start.indexOf('data') + 4);
    await expect(call('add_audio', { data: start.toString('base64') })).rejects.toThrow('audio_too_large');
  });

  test('noise alone gives no cues, and says so', async () => {
    const { add, transcribe } = await startServer();
    const { audio_ref } = await add(ffmpeg('noise.wav', '-f lavfi -i anoisesrc=duration=10:color=brown:seed=1'));
    expect(await transcribe(audio_ref)).toMatchObject({
      cues: [],
      line: expect.stringMatching(/^No speech was found/),
    });
  });

  test('a speaker on each channel stays a voice, even when both talk at once', async () => {
    const { add, transcribe } = await startServer();
    const { cues } = await transcribe(
      (await add(ffmpeg('two.mp3', `-i ${CLIP} -i ${SAMPLE} -filter_complex amerge`))).audio_ref,
    );
    const saidBy = (name: string) => cues.flatMap(({ speaker, text }) => (speaker === name ? text : [])).join(' ');
    expect(saidBy('Speaker 1')).toMatch(/conveyor/i);
    expect(saidBy('Speaker 2')).toMatch(/forklift/i);
    expect(cues).toEqual(cues.toSorted((a, b) => a.start! - b.start!));
  });

  test('jobs queue with progress, and a long one resumes after a cancellation and a crash', async () => {
    const first = await startServer();
    const long = (await first.add(ffmpeg('long.wav', `-stream_loop 5 -i ${SAMPLE}`))).audio_ref;
    const short = (await first.add(CLIP)).audio_ref;
    const status = (audio_ref: string) => first.call('transcription_status', { audio_ref });
    const cancel = new AbortController();
    const cancelled = first.transcribe(long, {}, { signal: cancel.signal }).catch(() => 'cancelled');
    const onprogress = vi.fn();
    const waiting = first.transcribe(short, {}, { onprogress });

    await expect.poll(() => status(short), patiently).toMatchObject({ state: 'queued', queue_position: 1 });
    await expect.poll(async () => (await status(long)).remaining_seconds, patiently).toBeDefined();
    cancel.abort();
    expect(await cancelled).toBe('cancelled');
    expect((await waiting).text).toMatch(/conveyor/i);
    expect(onprogress).toHaveBeenCalledWith(
      expect.objectContaining({ message: 'queued', total: expect.closeTo(18, 0) }),
    );
    const before = await status(long);
    expect(before.state).toBe('partial');
    process.kill(first.pid, 'SIGKILL');

    const second = await startServer({ spool: first.spool });
    const { cues, text } = await second.transcribe(long);
    expect(cues[0]!.text).toBe(before.cues[0].text);
    expect(text.match(/nearly slipped/gi)).toHaveLength(6);
    expect(cues.at(-1)!.end).toBeGreaterThan(6 * 94 - 3);
    expect(cues.at(-1)!.end).toBeLessThan(6 * 94 + 1);

    const withoutModel = await startServer({ spool: first.spool, models: scratchFolder() });
    expect((await withoutModel.transcribe(long)).cues).toEqual(cues);
  });
});
