import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capturedSeconds, createCapture } from '../../main/audio-mcp/capture/capture-file.ts';
import { recordTake } from '../../main/audio-mcp/capture/take.ts';
import { type Recording, Spool } from '../../main/audio-mcp/spool.ts';
import { Checkpoint } from '../../main/audio-mcp/transcription/checkpoint.ts';
import { scratchFolder } from '../support/scratch.ts';

test('the sweep waits 72 hours from the last attempt, and never takes an untranscribed capture', () => {
  const start = Date.now();
  const hour = (hours: number) => new Date(start + hours * 3_600_000);
  let now = hour(0);
  const spool = new Spool(scratchFolder(), () => now);
  const add = (name: string, source: Recording['source'], attempted?: Date) =>
    spool.save({
      audio_ref: spool.reserve(),
      name,
      source,
      state: 'ready',
      mime_type: 'audio/wav',
      added_at: now.toISOString(),
      attempted_at: attempted?.toISOString(),
    });
  const namesAt = (hours: number) => {
    now = hour(hours);
    spool.sweep(() => false);
    return new Set(spool.list().map(({ name }) => name));
  };
  add('file', 'file');
  add('attempted', 'microphone', hour(10));
  add('capture', 'microphone');
  spool.reserve();

  expect(namesAt(71)).toEqual(new Set(['file', 'attempted', 'capture']));
  expect(namesAt(73)).toEqual(new Set(['attempted', 'capture']));
  expect(namesAt(9000)).toEqual(new Set(['capture']));
  expect(readdirSync(spool.folder)).toHaveLength(1);
});

test("a checkpoint ignores a torn line and a second server's steps", () => {
  const spool = new Spool(scratchFolder(), () => new Date());
  const ref = spool.reserve();
  const open = () => new Checkpoint(spool, ref, { model: 'whisper-tiny', languages: [], vocabulary: [] });
  const step = (from: number, to: number, text: string) => ({
    from: { track: 0, seconds: from },
    to: { track: 0, seconds: to },
    tracks: 1,
    cues: [{ text }],
  });
  const [first, second] = [open(), open()];
  first.append(step(0, 30, 'one'));
  second.append(step(0, 30, 'one again'));
  appendFileSync(first.file, '\n{"from":{"tr');
  open().append(step(30, 60, 'two'));
  expect(open().cues).toEqual([{ text: 'one' }, { text: 'two' }]);
});

test.each([
  ['sleep', 3600, () => new Int16Array(1600)],
  ['microphone_lost', 4, () => expect.unreachable()],
])('a take that is cut by %s for long ends, and keeps what it has', async (reason, secondsEachRead, laterFrame) => {
  const path = join(scratchFolder(), 'audio');
  createCapture(path);
  let [clock, reads] = [0, 0];
  const read = () => {
    clock += reads < 20 ? 0.1 : secondsEachRead;
    return reads++ < 20 ? new Int16Array(1600) : laterFrame();
  };
  const ignore = () => {};
  const surroundings = {
    open: () => ({ name: 'Fake', read }),
    now: () => clock,
    shouldStop: () => false,
    onStart: ignore,
    onLevel: ignore,
    onGap: ignore,
  };
  expect(await recordTake({ path, max_seconds: 60, silence_seconds: 60 }, surroundings)).toBe(reason);
  expect(capturedSeconds(path)).toBe(2);
});
