import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type ChannelPlan, planChannels } from '../../main/audio-mcp/decode/channels.ts';
import { decodeFile, secondsOf } from '../../main/audio-mcp/decode/decode.ts';
import { inspect } from '../../main/audio-mcp/decode/inspect.ts';
import { readTrack } from '../../main/audio-mcp/decode/track.ts';
import { Failure } from '../../main/base/failure.ts';
import { scratchFolder } from '../support/scratch.ts';
import { CLIP, ffmpeg, isInstalled } from './support.ts';

const NOW = new Date('2027-01-02T12:00:00Z');
const VIDEO = '-f lavfi -i color=size=64x64:rate=5:duration=18';

async function samplesOf(file: string, plan: ChannelPlan = { kind: 'mix' }, track = 0, from = 0) {
  const chunks = await Array.fromAsync(readTrack(decodeFile(file), plan, track, from));
  return new Float32Array(Buffer.concat(chunks.map((chunk) => new Uint8Array(chunk.slice().buffer))).buffer);
}

const decibels = (samples: Float32Array) =>
  10 * Math.log10(samples.reduce((sum, value) => sum + value ** 2, 1e-9) / samples.length);

/** How alike two recordings are in loudness over time, which codecs and their small delays leave alone. */
function likeness(left: Float32Array, right: Float32Array) {
  const envelope = (samples: Float32Array) =>
    Array.from({ length: 34 }, (_, index) => 10 ** (decibels(samples.subarray(index * 8000, (index + 1) * 8000)) / 20));
  const [a, b] = [envelope(left), envelope(right)];
  return a.reduce((sum, value, index) => sum + value * b[index]!, 0) / Math.hypot(...a) / Math.hypot(...b);
}

test.each([
  ['#!AMR\n', 0x3c, 32],
  ['#!AMR-WB\n', 0x44, 61],
])('%j is read to its last frame, and refused when that is cut off', async (signature, header, size) => {
  const file = join(scratchFolder(), 'memo.amr');
  const frames = Array.from({ length: 100 }, () => Buffer.alloc(size, 0x55).fill(header, 0, 1));
  writeFileSync(file, Buffer.concat([Buffer.from(signature), ...frames]));
  expect((await inspect(file, NOW)).seconds).toBeCloseTo(2);
  truncateSync(file, statSync(file).size - 20);
  await expect(inspect(file, NOW)).rejects.toThrow('audio_cut_off');
});

describe.skipIf(!isInstalled('ffmpeg'))('files made with ffmpeg', () => {
  const formats = [
    ['8 kHz mu-law.wav', '-ar 8000 -c:a pcm_mulaw'],
    ['dictaphone.wav', '-ar 11025 -c:a adpcm_ima_wav'],
    ['96 kHz 5.1.wav', '-ar 96000 -ac 6 -c:a pcm_s24le'],
    ['wrapped mp3.wav', '-c:a mp3'],
    ['rf64.wav', '-rf64 always'],
    ['memo.m4a', '-ar 44100'],
    ['index first.m4a', '-movflags +faststart'],
    ['fragmented.m4a', '-movflags frag_keyframe+empty_moov -frag_duration 2000000'],
    ['lossless.m4a', '-c:a alac'],
    ['video.mp4', `${VIDEO} -ar 48000 -ac 2`],
    ['video.mov', `${VIDEO} -c:a pcm_s16le`],
    ['video.mkv', `${VIDEO} -c:a aac`],
    ['video.avi', `${VIDEO} -c:a mp3`],
    ['stereo.mp3', '-ar 44100 -ac 2'],
    ['message.opus', ''],
    ['vorbis.ogg', '-ar 22050'],
    ['browser.webm', ''],
    ['archive.flac', '-ar 48000'],
    ['mac.aiff', ''],
    ['dictaphone.wma', '-ar 44100'],
    ['mac.caf', ''],
    ['stream.aac', '-write_id3v2 1'],
    ['stream.mp3', '-q:a 5 -write_xing 0'],
    ['stream.ac3', '-ar 48000'],
    ['stream.webm', '-live 1'],
  ];

  test.each(formats)('%s gives the same sound', async (name, args) => {
    const file = ffmpeg(name, `-i ${CLIP} ${args}`);
    const { seconds } = await inspect(file, NOW);
    const samples = await samplesOf(file);
    expect(seconds).toBeCloseTo(18, 0);
    expect(samples.length / 16_000).toBeCloseTo(18, 0);
    expect(likeness(samples, await samplesOf(CLIP))).toBeGreaterThan(0.93);
  });

  test.each(formats)('%s is refused when cut off', async (name, args) => {
    const file = ffmpeg(name, `-i ${CLIP} ${args}`);
    truncateSync(file, Math.floor(statSync(file).size * 0.7));
    await expect(inspect(file, NOW)).rejects.toThrow('audio_cut_off');
  });

  test.each([
    ['tagged.aac', '-write_apetag 1 -metadata title=Handover'],
    ['tagged.mp3', '-write_xing 0 -write_id3v1 1 -metadata title=Handover'],
    ['padded.ac3', '-ar 48000'],
    ['stream.caf', '-seekable 0'],
  ])('%s is not taken for cut off for what follows its sound', async (name, args) => {
    const file = ffmpeg(name, `-i ${CLIP} -t 2 ${args}`);
    appendFileSync(file, Buffer.alloc(300, 0xff));
    expect((await inspect(file, NOW)).seconds).toBeCloseTo(2, 0);
  });

  test('no FLAC frame is lost between two pieces of the file', async () => {
    const file = ffmpeg('short frames.flac', `-i ${CLIP} -af asetpts=N -t 18 -frame_size 16`);
    expect(await samplesOf(file)).toHaveLength(18 * 16_000);
  });

  test('a video without sound is refused with that cause', async () => {
    await expect(inspect(ffmpeg('mute.mp4', VIDEO), NOW)).rejects.toThrow(/audio_unsupported.*No audio track/);
  });

  test('a damaged file is either read or refused', async () => {
    const originals = ['a.wav', 'a.m4a', 'a.mp3', 'a.webm'].map((name) =>
      readFileSync(ffmpeg(name, `-i ${CLIP} -t 1`)),
    );
    const file = join(scratchFolder(), 'audio');
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...originals),
        fc.nat(80),
        fc.nat(255),
        fc.option(fc.nat(200)),
        async (bytes, at, value, length) => {
          writeFileSync(file, bytes.with(at, value).subarray(0, length ?? undefined));
          const outcome = await inspect(file, NOW).catch((error) => error);
          expect(outcome instanceof Failure || 'mime_type' in outcome).toBe(true);
        },
      ),
    );
  });

  test('a memo with its index at the end comes in small pieces', async () => {
    const pieces = await Array.fromAsync(decodeFile(ffmpeg('memo.m4a', `-i ${CLIP} -ar 44100`)), secondsOf);
    expect(Math.max(...pieces)).toBeLessThan(6);
  });

  test.each([
    ['memo.m4a', '-metadata creation_time=2026-12-30T21:55:00Z', '2026-12-30T21:55:00.000Z'],
    ['tagged.mp3', '-metadata date=2026-12-30T21:55:00', new Date('2026-12-30T21:55').toISOString()],
    [
      'field.wav',
      '-write_bext 1 -metadata origination_date=2026-12-30 -metadata origination_time=21-55-00',
      new Date('2026-12-30T21:55').toISOString(),
    ],
    ['unset clock.m4a', '', undefined],
    ['year only.mp3', '-metadata date=2026', undefined],
  ])('the time of recording of %s', async (name, args, expected) => {
    expect((await inspect(ffmpeg(name, `-i ${CLIP} -t 1 ${args}`), NOW)).recorded_at).toBe(expected);
  });

  test('resampling keeps speech frequencies and lets nothing above them fold back', async () => {
    const level = async (hertz: number) =>
      decibels(
        (
          await samplesOf(ffmpeg('tone.wav', `-f lavfi -i aevalsrc=sin(2*PI*${hertz}*t):s=44100:d=1 -c:a pcm_f32le`))
        ).subarray(1000, -1000),
      );
    expect(await level(6500)).toBeCloseTo(-3, 0);
    expect(await level(9000)).toBeLessThan(-80);
  });

  test('a track can be read from any time', async () => {
    expect(await samplesOf(CLIP, { kind: 'mix' }, 0, 7.5)).toEqual((await samplesOf(CLIP)).subarray(120_000));
  });

  describe('channels', () => {
    const twoTracks = (delay: number, pan: string) =>
      ffmpeg(
        'two.wav',
        `-i ${CLIP} -filter_complex asplit[a][b];[a]apad=pad_dur=${delay}[c];[b]adelay=${delay * 1000}[d];[c][d]amerge,pan=stereo|${pan}`,
      );

    test.each([
      ['speakers who take turns', 18, 'c0=c0|c1=c1', 'voices'],
      ['speakers who talk at once', 3, 'c0=c0|c1=c1', 'voices'],
      ['microphones that hear each other', 18, 'c0=c0+0.1*c1|c1=c1+0.1*c0', 'voices'],
      ['ordinary stereo', 18, 'c0=c0+0.5*c1|c1=c1+0.5*c0', 'mix'],
      ['one dead channel', 18, 'c0=0*c0|c1=c0', 'mix'],
      ['opposite phase', 18, 'c0=c0|c1=-1*c0', 'first'],
    ])('%s', async (_, delay, pan, kind) => {
      expect((await planChannels(decodeFile(twoTracks(delay, pan)))).kind).toBe(kind);
    });

    test("the other speaker's bleed is taken out of a track", async () => {
      const file = twoTracks(18, 'c0=c0+0.1*c1|c1=c1+0.1*c0');
      const samples = await samplesOf(file, await planChannels(decodeFile(file)), 0);
      expect(decibels(samples.subarray(0, 288_000))).toBeCloseTo(decibels(await samplesOf(CLIP)), 0);
      expect(decibels(samples.subarray(289_000))).toBeLessThan(-80);
    });
  });
});
