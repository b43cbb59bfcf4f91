import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../main/base/hash.ts';
import { openSite, vttOf } from '../support/site.ts';
import { callerAt } from '../tools/support.ts';

const MEBIBYTE = 1024 * 1024;
const OGG = readFileSync(join(import.meta.dirname, '../fixtures/handover.ogg'));
const WAV = Buffer.concat([Buffer.from('RIFF\x24\x08\0\0WAVEfmt ', 'latin1'), Buffer.alloc(2076, 1)]);
const SRT = '1\n00:00:00,000 --> 00:00:02,000\nAll quiet\n';

const text = (text: string) => ({ type: 'text', text });
const typed = (mimeType: string, bytes: string | Buffer) => ({
  type: 'resource',
  resource: { uri: 'file:///a', mimeType, blob: Buffer.from(bytes).toString('base64') },
});
const manyLabels = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`k${n}`, 'v']));

async function open({ store_audio = false } = {}) {
  const site = await openSite();
  await site.api.settings.change({ store_audio });
  const call = callerAt(site);
  const deposit = (args = {}) => call('deposit_artifact', { content: text('All quiet'), name: 'a.txt', ...args });
  return { site, call, deposit };
}

describe('deposit_artifact', () => {
  test('returns the whole descriptor', async () => {
    const { deposit } = await open();
    const vtt = vttOf('Tor drei klemmt');
    const labels = { site: 'Nord ', shift: 2, consent_basis: ' BV 2026/03 ' };
    const parent = deposit();
    const artifact = deposit({ content: text(vtt), name: 'a.vtt', labels, parent_artifact_id: parent.id });
    expect(artifact).toEqual({
      id: expect.any(String),
      runtime_session_id: parent.runtime_session_id,
      agent_id: parent.agent_id,
      kind: 'transcript',
      name: 'a.vtt',
      content_type: 'text/vtt',
      size_bytes: vtt.length,
      sha256: sha256(vtt),
      labels: { site: 'nord', shift: '2', consent_basis: ' BV 2026/03 ' },
      parent_artifact_id: parent.id,
      availability: 'available',
      legal_hold: false,
      created_at: '2027-03-01T09:30:00.000Z',
      content_block: {
        type: 'resource_link',
        uri: `shiftscribe://artifacts/${artifact.id}`,
        name: 'a.vtt',
        mimeType: 'text/vtt',
        size: vtt.length,
      },
    });
  });

  test('takes each kind in each of its types, up to its limits', async () => {
    const { deposit } = await open({ store_audio: true });
    const accepted = {
      'transcript text/plain': { kind: 'transcript', content: text('x'.repeat(5 * MEBIBYTE)) },
      'transcript application/x-subrip': { content: text(SRT) },
      'transcript text/vtt': { content: typed('Text/VTT; charset=utf-8', `\uFEFF${vttOf('Hi')}`) },
      'document text/markdown': {
        name: 'A.MD',
        labels: { ...manyLabels(15), [`k${'.'.repeat(62)}`]: '🦺'.repeat(128) },
      },
      'document application/json': { content: typed('application/json', '{"a": 1}') },
      'document application/pdf': { content: typed('application/pdf', '%PDF-1.7\n') },
      'audio audio/wav': { content: { type: 'audio', mimeType: 'audio/x-wav', data: WAV.toString('base64') } },
      'audio audio/ogg': { content: typed('audio/ogg', OGG) },
    };
    const stored = Object.values(accepted).map((args) => deposit(args));
    expect(stored.map(({ kind, content_type }) => `${kind} ${content_type}`)).toEqual(Object.keys(accepted));
  });

  test.each(
    Object.entries({
      artifact_too_large: [
        { kind: 'transcript', content: text(`${'ü'.repeat(2.5 * MEBIBYTE)}.`) },
        { kind: 'document', content: text('x'.repeat(10 * MEBIBYTE + 1)) },
      ],
      artifact_kind_invalid: [{ kind: 'video' }, { kind: '' }],
      artifact_media_type_invalid: [
        { content: typed('text/html', '<p>') },
        { content: { type: 'image', mimeType: 'image/png', data: 'AAAA' } },
        { kind: 'transcript', content: typed('application/json', '{}') },
      ],
      artifact_content_mismatch: [
        { content: typed('text/vtt', 'No header') },
        { content: typed('application/json', '{') },
        { content: typed('application/pdf', 'Text') },
        { content: typed('text/plain', Buffer.from('Tür', 'latin1')) },
      ],
      artifact_labels_invalid: [
        manyLabels(17),
        { Site: 'a' },
        { '1st': 'a' },
        { ['k'.repeat(64)]: 'a' },
        { site: 'x'.repeat(129) },
        { line: 2 },
        { line: null },
      ].map((labels) => ({ labels })),
      artifact_name_invalid: ['', ' ', '../a', 'a\\b', 'a\nb', 'x'.repeat(301)].map((name) => ({ name })),
      artifact_parent_invalid: [{ parent_artifact_id: 'none' }, { parent_artifact_id: '' }],
      artifact_audio_storage_disabled: [
        { content: typed('audio/ogg', OGG) },
        { kind: 'document', content: typed('audio/ogg', OGG) },
        { kind: 'document', content: typed('application/pdf', OGG) },
        { kind: 'transcript', content: typed('text/plain', WAV) },
      ],
      invalid_request: [
        { content: 'bare text' },
        { content: [text('a'), text('b')] },
        { name: undefined },
        { content: { type: 'resource_link', uri: 'file:///handover.vtt' } },
        { content: { type: 'resource', resource: { mimeType: 'text/plain', blob: 'not base64!' } } },
      ],
    }),
  )('refuses with %s, and stores nothing', async (code, cases) => {
    const { site, deposit } = await open();
    for (const args of cases) expect(() => deposit(args)).toThrow(`${code}: `);
    expect((await site.api.artifacts.search({})).items).toEqual([]);
    expect(readdirSync(site.engine.artifacts.audio.folder)).toEqual([]);
  });

  test('with audio storage on, audio is still only audio', async () => {
    const { deposit } = await open({ store_audio: true });
    expect(() => deposit({ kind: 'document', content: typed('audio/ogg', OGG) })).toThrow(
      'artifact_media_type_invalid',
    );
    expect(() => deposit({ content: typed('application/pdf', OGG) })).toThrow('artifact_content_mismatch');
    expect(() => deposit({ content: typed('audio/wav', 'Text') })).toThrow('artifact_content_mismatch');
  });

  test("a key makes a repeat harmless, is refused for other content, and is each depositor's own", async () => {
    const { site, deposit } = await open();
    const args = { content: text('All quiet'), name: 'a.txt', idempotency_key: 'once' };
    const first = deposit(args);
    expect(deposit(args)).toEqual(first);
    expect(() => deposit({ ...args, content: text('Other') })).toThrow('invalid_request');
    expect(callerAt(site)('deposit_artifact', args).id).not.toBe(first.id);
    expect(() => callerAt(site)('deposit_artifact', { ...args, parent_artifact_id: first.id })).toThrow(
      'parent_invalid',
    );
  });
});

describe('get_artifact', () => {
  test('pages of any size are whole characters, and join to the text', async () => {
    const { call, deposit } = await open();
    const texts = fc.string({ unit: fc.constantFrom('a', 'ü', '€', '🦺', '\uFEFF', '\r\n'), maxLength: 12 });
    const property = fc.property(texts, fc.integer({ min: 4, max: 12 }), (whole, max_bytes) => {
      const { id } = deposit({ content: text(whole), kind: 'document' });
      let joined = '';
      for (let offset = 0; offset !== null;) {
        const page = call('get_artifact', { artifact_id: id, max_bytes, offset });
        expect(Buffer.byteLength(page.text)).toBeLessThanOrEqual(max_bytes);
        joined += page.text;
        expect(page.truncated).toBe(joined !== whole);
        offset = page.next_offset;
      }
      expect(joined).toBe(whole);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('reads 64 KiB by default and 1 MiB at most, and not from inside a character', async () => {
    const { call, deposit } = await open();
    const artifact_id = deposit({ content: text('ü'.repeat(40_000)) }).id;
    expect(call('get_artifact', { artifact_id })).toMatchObject({ truncated: true, next_offset: 65_536 });
    expect(call('get_artifact', { artifact_id, offset: 10 ** 9 })).toMatchObject({ text: '', truncated: false });
    for (const bad of [{ max_bytes: MEBIBYTE + 1 }, { max_bytes: 0 }, { offset: 1 }, { offset: -1 }]) {
      expect(() => call('get_artifact', { artifact_id, ...bad })).toThrow('invalid_request');
    }
  });

  test('audio comes as base64 until it has expired, and out of scope is the same as absent', async () => {
    const { site, call, deposit } = await open({ store_audio: true });
    const artifact_id = deposit({ content: typed('audio/ogg', OGG) }).id;
    expect(call('get_artifact', { artifact_id, offset: 5, max_bytes: 9 }).blob).toBe(OGG.toString('base64', 5, 14));
    site.engine.db.update('artifacts', artifact_id, { availability: 'expired' });
    expect(() => call('get_artifact', { artifact_id })).toThrow('artifact_unavailable');
    expect(() => callerAt(site)('get_artifact', { artifact_id })).toThrow('artifact_not_found');
    expect(() => call('get_artifact', { artifact_id: 'none' })).toThrow('artifact_not_found');
  });
});
