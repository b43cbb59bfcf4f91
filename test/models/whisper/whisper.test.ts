import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { beforeAll, expect, test } from 'vitest';
import { Graph } from '../../../main/models/graph/graph.ts';
import type { Input, Row } from '../../../main/models/whisper/batch.ts';
import { logMel } from '../../../main/models/whisper/log-mel.ts';
import { loadWhisper, type Whisper } from '../../../main/models/whisper/whisper.ts';
import reference from '../../fixtures/whisper-reference.json' with { type: 'json' };
import { ensureModels } from '../../support/models.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { joined, RATE, readSound, silence } from '../../support/sound.ts';

let whisper: Whisper;
let speech: Float32Array;

beforeAll(async () => {
  whisper = await loadWhisper((await ensureModels('whisper-tiny')).folderOf('whisper-tiny'), 1);
  const clip = await readSound('test/fixtures/handover.ogg');
  speech = joined(clip, clip).subarray(0, 30 * RATE);
});

function chain(row: Row, tokens: number[], after?: Input) {
  return tokens.map((token): Input => (after = { row, token, after }));
}

function expectReference(predictions, from = 0) {
  predictions.forEach(({ candidates, logProbabilities }, index) => {
    const rank = candidates.indexOf(reference.tokens[from + index]);
    const error = Math.exp(logProbabilities[rank]) - Math.exp(reference.logProbabilities[from + index]);
    expect(Math.abs(error)).toBeLessThan(0.15);
  });
}

test.each([80, 128])('gives the publisher’s features in %i mel bins', async (bins) => {
  const path = join(scratchFolder(), 'mel.onnx');
  const graph = new Graph(path);
  graph.output('mel', logMel(graph, graph.input('samples', 'float32', ['count']), bins));
  graph.save();
  const chirp = silence(30).map((_, index) => 0.5 * Math.sin(index ** 2 / 320_000) + 0.01 * Math.sin(index));
  const { mel } = await (await InferenceSession.create(path)).run({ samples: new Tensor(chirp) });
  const some = [...mel.data].filter((_, index) => index % 2999 === 0);
  expect(some).toEqual(reference.mel[bins].map((value) => expect.closeTo(value, 2)));
});

test('gives the publisher’s probabilities for a text taken in one step', async () => {
  const batch = whisper.createBatch(1);
  const inputs = chain(await batch.add(speech), [...reference.opening, ...reference.tokens.slice(0, -1)]);
  const predictions = await batch.step(inputs, inputs.slice(reference.opening.length - 1));
  expect(predictions).toHaveLength(reference.tokens.length);
  expectReference(predictions);
  expect(whisper.textOf(reference.tokens)).toBe(reference.text);
});

test('gives the same token by token, beside rival texts and rows that come to an end', async () => {
  const batch = whisper.createBatch(3);
  const others = [await batch.add(silence(1)), await batch.add(speech.subarray(-5 * RATE))];
  const row = await batch.add(speech);
  const opening = chain(row, reference.opening);
  await batch.step(opening, opening.slice(-1));
  let after = opening.at(-1);
  for (const [index, token] of reference.tokens.slice(0, -1).entries()) {
    if (index === 10 || index === 20) batch.remove(others.shift()!);
    const rivals = [{ row, token: 1000, after }, ...others.map((other) => ({ row: other, token: 2000 }))];
    after = { row, token, after };
    const predictions = await batch.step([...rivals, after], [after]);
    expect(predictions).toHaveLength(1);
    expectReference(predictions, index + 1);
  }
});

test('tells the speech in a window from the silence after it', async () => {
  const batch = whisper.createBatch(1);
  const row = await batch.add(joined(speech.subarray(0, 10 * RATE), silence(15)));
  const [spoken, silent] = await batch.listen(row, [
    [0, 10],
    [12, 25],
  ]);
  expect(spoken.languages.get('en')).toBeGreaterThan(0.9);
  expect(silent.languages.get('en')).toBeLessThan(0.8);
});
