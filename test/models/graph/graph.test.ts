import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { afterAll, expect, test } from 'vitest';
import { Graph } from '../../../main/models/graph/graph.ts';
import { embedding, linear, stack } from '../../../main/models/graph/layers.ts';
import { Safetensors } from '../../../main/models/graph/safetensors.ts';

const folder = mkdtempSync(join(tmpdir(), 'graph-'));
afterAll(() => rmSync(folder, { recursive: true }));

const waves = (shape, step) => ({
  shape,
  data: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) => Math.sin(index * index * step)),
});

async function run(name, build, feeds) {
  const graph = new Graph(join(folder, name));
  graph.output('result', build(graph));
  graph.save();
  const session = await InferenceSession.create(join(folder, name));
  return (await session.run(feeds)).result.data as Float32Array;
}

test('a linear layer is as exact for a faint row as for a loud one beside it', async () => {
  const weight = stack(waves([20, 64], 0.3), waves([12, 64], 0.7));
  const bias = waves([32], 1.1);
  const loudness = [1000, 1, 0];
  const input = waves([3, 64], 0.9).data.map((value, index) => value * loudness[index >> 6]);
  const result = await run(
    'linear.onnx',
    (graph) => linear(graph, graph.input('rows', 'float32', ['count', 64]), weight, bias),
    {
      rows: new Tensor(input, [3, 64]),
    },
  );
  expect(result).toHaveLength(96);
  result.forEach((value, index) => {
    const [row, output] = [index >> 5, index & 31];
    const exact = weight.data
      .subarray(output * 64, output * 64 + 64)
      .reduce((sum, factor, column) => sum + factor * input[row * 64 + column], bias.data[output]);
    expect(Math.abs(value - exact)).toBeLessThanOrEqual(0.1 * loudness[row]);
  });
});

test('an embedding gives the rows that are asked for', async () => {
  const table = waves([100, 16], 0.4);
  const result = await run('embedding.onnx', (graph) => embedding(graph, graph.input('ids', 'int32', [1]), table), {
    ids: new Tensor(Int32Array.of(70), [1]),
  });
  expect([...result]).toEqual([...table.data.subarray(70 * 16, 71 * 16)].map((value) => expect.closeTo(value, 2)));
});

test('safetensors in single and half precision read as the same numbers', () => {
  const numbers = [1, -2.5, 0, 2 ** -24];
  const header = Buffer.from(
    JSON.stringify({
      single: { dtype: 'F32', shape: [2, 2], data_offsets: [0, 16] },
      half: { dtype: 'F16', shape: [2, 2], data_offsets: [16, 24] },
    }),
  );
  const parts = [
    BigUint64Array.of(BigInt(header.length)),
    Float32Array.from(numbers),
    Uint16Array.of(0x3c00, 0xc100, 0, 1),
  ];
  const [length, ...data] = parts.map((part) => Buffer.from(part.buffer));
  writeFileSync(join(folder, 'model.safetensors'), Buffer.concat([length, header, ...data]));
  const file = new Safetensors(join(folder, 'model.safetensors'));
  expect(file.read('single')).toEqual({ data: Float32Array.from(numbers), shape: [2, 2] });
  expect(file.read('half')).toEqual(file.read('single'));
  expect(() => file.read('absent')).toThrow('no tensor named absent');
  file.close();
});
