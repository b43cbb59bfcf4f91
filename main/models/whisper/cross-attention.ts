import type { Graph, Value } from '../graph/graph.ts';
import { evenLinear, peaks, PRODUCT_PEAK } from '../graph/layers.ts';
import type { Checkpoint } from './checkpoint.ts';
import { HEARD_FRAMES, type WhisperConfig } from './config.ts';

// The decoder reads everything that it heard for each token that it writes, and would mostly wait for memory.
// So keys and values are kept in 8 bits, as each channel's distance from its mean over the window.

export interface HeardTensor {
  name: string;
  type: 'uint8' | 'int8' | 'float32';
  /** For one window. */
  shape: number[];
}

/** What the encoder hands to one layer of the decoder. */
export function heardTensors(config: WhisperConfig, layer: number): HeardTensor[] {
  const heads = config.decoder_attention_heads;
  const [ofFrames, ofChannels] = [HEARD_FRAMES, 1].map((count) => [heads, count, config.d_model / heads]);
  return [
    { name: `keys${layer}`, type: 'uint8', shape: ofFrames! },
    { name: `keyScales${layer}`, type: 'float32', shape: ofChannels! },
    { name: `values${layer}`, type: 'int8', shape: ofFrames! },
    { name: `valueScales${layer}`, type: 'float32', shape: ofChannels! },
    { name: `valueMeans${layer}`, type: 'float32', shape: ofChannels! },
  ];
}

/** The encoder's side. `sound` is [frames, width]; frames are added to fill a whole window. */
export function outputHeard(
  graph: Graph,
  attention: Checkpoint,
  sound: Value,
  config: WhisperConfig,
  layer: number,
): void {
  const heads = config.decoder_attention_heads;
  const missing = graph.apply('Sub', [graph.integers(HEARD_FRAMES), graph.apply('Shape', [sound], { end: 1 })]);
  const padding = graph.apply('Concat', [graph.integers(0, 0, 0, 0), missing, graph.integers(0)], { axis: 0 });
  const compress = (name: string, peakLevel: number, zero: Int8Array | Uint8Array): [Value, Value, Value] => {
    const exact = attention.project([name], sound, evenLinear);
    const means = graph.apply('ReduceMean', [exact, graph.integers(0)]);
    const centred = graph.apply('Sub', [exact, means]);
    const scales = graph.apply('Div', [peaks(graph, centred, 0), graph.scalar(peakLevel)]);
    const levels = round(graph, graph.apply('Div', [centred, scales]), zero);
    const byFrame = graph.apply('Reshape', [levels, graph.integers(0, heads, -1)]);
    return [graph.apply('Pad', [graph.apply('Transpose', [byFrame], { perm: [1, 0, 2] }), padding]), scales, means];
  };
  // An offset that all keys share does not survive the softmax, so their means are left behind.
  const [keys, keyScales] = compress('k_proj', 127, Uint8Array.of(128));
  const outputs = [keys, keyScales, ...compress('v_proj', PRODUCT_PEAK, Int8Array.of(0))];
  heardTensors(config, layer).forEach(({ name, type }, index) => graph.output(name, outputs[index]!, type));
}

/** The decoder's side. `queries` and `mixed` are [rows, heads, tokens, head size]; `weights` has frames last. */
export function attendToHeard(
  graph: Graph,
  queries: Value,
  mask: Value,
  config: WhisperConfig,
  layer: number,
): { mixed: Value; weights: Value } {
  const [keys, keyScales, values, valueScales, valueMeans] = heardTensors(config, layer).map(({ name, type, shape }) =>
    graph.input(name, type, ['rows', ...shape]),
  ) as [Value, Value, Value, Value, Value];
  const flip = (matrix: Value): Value => graph.apply('Transpose', [matrix], { perm: [0, 1, 3, 2] });

  const scaled = graph.apply('Mul', [queries, keyScales]);
  const queryScales = graph.apply('Div', [peaks(graph, scaled, -1), graph.scalar(PRODUCT_PEAK)]);
  const levels = round(graph, graph.apply('Div', [scaled, queryScales]), Int8Array.of(0));
  // The keys are the left factor because the runtime repacks the right one, slowly if it is wide.
  const scores = graph.apply('com.microsoft.MatMulIntegerToFloat', [
    keys,
    flip(levels),
    graph.scalar((config.d_model / config.decoder_attention_heads) ** -0.5),
    flip(queryScales),
    graph.constant(Uint8Array.of(128), []),
  ]);
  const weights = graph.apply('Softmax', [graph.apply('Add', [flip(scores), mask])]);

  const largest = graph.apply('ReduceMax', [weights, graph.integers(-1)]);
  const sums = graph.apply('com.microsoft.DynamicQuantizeMatMul', [
    graph.apply('Div', [weights, largest]),
    values,
    valueScales,
  ]);
  return { mixed: graph.apply('Add', [graph.apply('Mul', [sums, largest]), valueMeans]), weights };
}

function round(graph: Graph, numbers: Value, zero: Int8Array | Uint8Array): Value {
  return graph.apply('QuantizeLinear', [numbers, graph.scalar(1), graph.constant(zero, [])]);
}
