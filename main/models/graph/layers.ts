import type { Graph, Value } from './graph.ts';
import type { Weights } from './safetensors.ts';

/** AVX2 adds pairs of 8-bit products in 16 bits, which weights beyond ±63 would overflow. */
export const PRODUCT_PEAK = 63;

/** Joins matrices (or biases) along their first axis, so that several layers with one input become one product. */
export function stack(...parts: Weights[]): Weights {
  const data = new Float32Array(parts.reduce((length, part) => length + part.data.length, 0));
  let offset = 0;
  for (const part of parts) {
    data.set(part.data, offset);
    offset += part.data.length;
  }
  const rows = parts.reduce((count, part) => count + part.shape[0]!, 0);
  return { data, shape: [rows, ...parts[0]!.shape.slice(1)] };
}

/** `input × weightᵀ + bias` in 8 bits. `weight` is [outputs, inputs], as PyTorch stores it. */
export function linear(graph: Graph, input: Value, weight: Weights, bias?: Weights): Value {
  // Evening out the rows first keeps a loud one from flattening the others.
  const rowScales = peaks(graph, input, -1);
  const product = evenLinear(graph, graph.apply('Div', [input, rowScales]), weight);
  const output = graph.apply('Mul', [product, rowScales]);
  return bias ? graph.apply('Add', [output, graph.constant(bias.data)]) : output;
}

/** A faster `linear` for rows of about equal size, which can share one scale. */
export function evenLinear(graph: Graph, input: Value, weight: Weights, bias?: Weights): Value {
  const [outputs, inputs] = weight.shape as [number, number];
  const { levels, scales } = quantizeRows(weight, PRODUCT_PEAK);
  return graph.apply('com.microsoft.DynamicQuantizeMatMul', [
    input,
    graph.constant(transpose(levels, outputs, inputs), [inputs, outputs]),
    graph.constant(scales),
    ...(bias ? ['', graph.constant(bias.data)] : []),
  ]);
}

/** The largest magnitude along an axis. It is never zero, so it can divide. */
export function peaks(graph: Graph, input: Value, axis: number): Value {
  const largest = graph.apply('ReduceMax', [graph.apply('Abs', [input]), graph.integers(axis)]);
  return graph.apply('Max', [largest, graph.scalar(1e-6)]);
}

export function layerNorm(graph: Graph, input: Value, weight: Weights, bias: Weights, epsilon = 1e-5): Value {
  const inputs = [input, graph.constant(weight.data), graph.constant(bias.data)];
  return graph.apply('LayerNormalization', inputs, { epsilon: { float: epsilon } });
}

/** The rows of `table` that `ids` name. The table is kept in 8 bits, and only the rows in use are ever read from disk. */
export function embedding(graph: Graph, ids: Value, table: Weights): Value {
  const { levels, scales } = quantizeRows(table, 127);
  const rows = graph.apply('Gather', [graph.constant(levels, table.shape), ids]);
  const rowScales = graph.apply('Gather', [graph.constant(scales, [scales.length, 1]), ids]);
  return graph.apply('Mul', [graph.apply('CastLike', [rows, rowScales]), rowScales]);
}

function quantizeRows({ data, shape }: Weights, peakLevel: number): { levels: Int8Array; scales: Float32Array } {
  const [rows, columns] = shape as [number, number];
  const levels = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let peak = 0;
    for (let index = start; index < end; index++) peak = Math.max(peak, Math.abs(data[index]!));
    const scale = peak / peakLevel || 1;
    for (let index = start; index < end; index++) levels[index] = Math.round(data[index]! / scale);
    scales[row] = scale;
  }
  return { levels, scales };
}

function transpose(matrix: Int8Array, rows: number, columns: number): Int8Array {
  const transposed = new Int8Array(matrix.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) transposed[column * rows + row] = matrix[row * columns + column]!;
  }
  return transposed;
}
