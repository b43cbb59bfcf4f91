import type { ServerResponse } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Analyst } from '../../main/analyst/analysis.ts';
import { createAnalyst } from '../../main/analyst/client.ts';
import { consult } from '../../main/analyst/language-model/consult.ts';
import { findLocalLanguageModels, leavesMachine, testLanguageModel } from '../../main/analyst/language-model/setup.ts';
import { ensureModels } from '../support/models.ts';
import { HANDOVER, mockLanguageModel, transcriptOf } from './support.ts';

const CURTAIN = {
  cues: [4, 3],
  title: 'Curtain bridged on palletiser 2',
  class: 'action',
  topic: 'safety',
  resolves: false,
};
const PRINTER = {
  cues: [6],
  title: 'Roberta fixed the label printer',
  class: 'info',
  topic: 'equipment',
  resolves: true,
};

let analyst: Analyst;
beforeAll(async () => void (analyst = createAnalyst({ models: await ensureModels('minilm') })));
afterAll(() => analyst.close());

async function analyzeWith(...findings: object[]) {
  const { settings } = await mockLanguageModel(() => ({ findings }));
  return analyst.analyze(HANDOVER, { languageModel: settings });
}

describe('analysis by a language model', () => {
  test('takes its findings, quotes the transcript and masks its titles', async () => {
    const { findings, summary, fallback } = await analyzeWith(PRINTER, CURTAIN);
    expect(fallback).toBeUndefined();
    expect(findings).toMatchObject([
      { title: CURTAIN.title, cues: [3, 4], quote: `${HANDOVER.cues[2]!.text} ${HANDOVER.cues[3]!.text}` },
      { title: '[name] fixed the label printer', resolves: true },
    ]);
    expect(summary).toContain(CURTAIN.title);
    expect(summary).not.toContain('Roberta');
  });

  test('sends the schema, the key and the flow’s instructions', async () => {
    const { settings, requests } = await mockLanguageModel(() => ({ findings: [] }));
    await consult({ ...settings, apiKey: 'key-1' }, HANDOVER.cues, { instructions: 'Wrap is never urgent.' });
    const { url, headers, body } = requests[0]!;
    expect([url, headers.authorization]).toEqual(['/v1/chat/completions', 'Bearer key-1']);
    expect(body.response_format.json_schema.schema.required).toEqual(['findings']);
    expect(body.messages[0].content).toContain('Wrap is never urgent.');
    expect(body.messages[1].content).toContain(`2 ${HANDOVER.cues[1]!.text}\n`);
  });

  test('does not use a title with a figure that nobody said', async () => {
    const { findings } = await analyzeWith({ ...CURTAIN, title: 'Curtain bridged on palletiser 7' });
    expect(findings[0]!.title).toContain('palletiser 2');
  });

  test('still raises a hazard that the model passed over', async () => {
    const { findings } = await analyzeWith();
    expect(findings).toMatchObject([{ topic: 'safety', cues: [3, 4] }]);
  });

  test('sends a long transcript in parts that fit, and reports a matter at a cut once', async () => {
    const { cues } = transcriptOf(
      ...Array.from({ length: 300 }, (_, index) => `Remark ${index} about the night shift.`),
    );
    const { settings, requests } = await mockLanguageModel(({ body }) => {
      const numbers = body.messages[1].content.match(/^\d+/gm).map(Number);
      const pairs = Map.groupBy<number, number>(numbers, (cue) => Math.ceil(cue / 2));
      return { findings: [...pairs.values()].map((pair) => ({ ...CURTAIN, cues: pair })) };
    });
    const proposals = await consult({ ...settings, contextTokens: 2048 }, cues);
    expect(requests.length).toBeGreaterThan(3);
    for (const { body } of requests) expect(JSON.stringify(body.messages).length).toBeLessThan(2048 * 2);
    expect(proposals.map((found) => found.cues)).toEqual(
      Array.from({ length: 150 }, (_, at) => [2 * at + 1, 2 * at + 2]),
    );
  });

  test.each<[string, (response: ServerResponse) => unknown, RegExp]>([
    ['is not JSON', () => 'Sure! The palletiser is bridged.', /wrong form/],
    ['has an unknown class', () => ({ findings: [{ ...CURTAIN, class: 'urgent' }] }), /wrong form/],
    ['names a cue that is not there', () => ({ findings: [{ ...CURTAIN, cues: [3, 99] }] }), /not given/],
    ['is cut off', (response) => void response.end('{"choices":[{"finish_reason":"length"}]}'), /out of room/],
    ['is a refusal', (response) => void response.writeHead(401).end('{"error":{"message":"palletiser"}}'), /API key/],
    ['is a redirect', (response) => void response.writeHead(307, { location: '/elsewhere' }).end(), /not be reached/],
    ['never ends', (response) => void response.write('{'), /within 2 s/],
  ])('falls back to the built-in analyst when the answer %s', async (_, answer, reason) => {
    const { settings, requests } = await mockLanguageModel((_request, response) => answer(response));
    const { fallback, ...analysis } = await analyst.analyze(HANDOVER, {
      languageModel: { ...settings, timeoutSeconds: 2 },
    });
    expect(fallback).toMatch(reason);
    expect(fallback).not.toContain('palletiser');
    expect(analysis).toEqual(await analyst.analyze(HANDOVER));
    expect(requests.map(({ url }) => url)).not.toContain('/elsewhere');
  });

  test('does not fall back when the caller cancels', async () => {
    const cancel = new AbortController();
    const { settings } = await mockLanguageModel(() => cancel.abort(new Error('cancelled')));
    await expect(analyst.analyze(HANDOVER, { languageModel: settings, signal: cancel.signal })).rejects.toThrow(
      'cancelled',
    );
  });
});

describe('setting one up', () => {
  test('the test tells a model that finds the sample’s hazard from one that does not', async () => {
    const able = await mockLanguageModel(() => ({ findings: [{ ...CURTAIN, cues: [3] }] }));
    const weak = await mockLanguageModel(() => ({ findings: [] }));
    expect(await testLanguageModel(able.settings)).toMatchObject({ foundHazard: true });
    expect(await testLanguageModel(weak.settings)).toMatchObject({ foundHazard: false });
  });

  test('looking lists the servers that offer models', async () => {
    const server = await mockLanguageModel((_, response) => void response.end('{"data":[{"id":"small"}]}'));
    const other = await mockLanguageModel((_, response) => void response.end('<html>'));
    const found = await findLocalLanguageModels([other.settings.url, server.settings.url]);
    expect(found).toEqual([{ url: server.settings.url, models: ['small'] }]);
  });

  test('only a loopback address keeps text on the machine', () => {
    const local = ['http://localhost:11434', 'http://127.0.0.1:1234/v1', 'http://[::1]/v1'];
    const remote = ['https://example.com', 'http://127.0.0.1.example.com', 'http://localhost@example.com', 'nonsense'];
    expect([...local, ...remote].filter(leavesMachine)).toEqual(remote);
  });
});
