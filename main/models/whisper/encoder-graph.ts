import type { Graph, Value } from '../graph/graph.ts';
import { evenLinear } from '../graph/layers.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { WhisperConfig } from './config.ts';
import { outputHeard } from './cross-attention.ts';
import { logMel } from './log-mel.ts';

/** In: `samples`, whole seconds of them, up to a window. Out: the `heardTensors` of every decoder layer. */
export function buildEncoder(graph: Graph, model: Checkpoint, config: WhisperConfig): void {
  const encoder = model.at('encoder');
  const width = config.d_model;
  const features = logMel(graph, graph.input('samples', 'float32', ['samples']), config.num_mel_bins);
  let hidden = embed(graph, encoder, features);
  for (let layer = 0; layer < config.encoder_layers; layer++) {
    if (layer === config.encoder_layers / 2) {
      const pairs = graph.apply('Reshape', [hidden, graph.integers(1, -1, 2, width)]);
      hidden = graph.apply('ReduceMean', [pairs, graph.integers(2)], { keepdims: 0 });
    }
    const block = encoder.at(`layers.${layer}`);
    hidden = block.feedForward(attend(graph, block, hidden, config.encoder_attention_heads), evenLinear);
  }
  const sound = graph.apply('Reshape', [encoder.normalize('layer_norm', hidden), graph.integers(-1, width)]);
  for (let layer = 0; layer < config.decoder_layers; layer++) {
    outputHeard(graph, model.at(`decoder.layers.${layer}.encoder_attn`), sound, config, layer);
  }
}

function embed(graph: Graph, encoder: Checkpoint, features: Value): Value {
  const convolve = (name: string, input: Value, stride: number): Value => {
    const constants = [encoder.weight(name), encoder.bias(name)].map(({ data, shape }) => graph.constant(data, shape));
    return graph.apply('Gelu', [graph.apply('Conv', [input, ...constants], { pads: [1, 1], strides: [stride] })]);
  };
  const frames = graph.apply('Transpose', [convolve('conv2', convolve('conv1', features, 1), 2)], { perm: [0, 2, 1] });
  const positions = encoder.weight('embed_positions');
  const count = graph.apply('Shape', [frames], { start: 1, end: 2 });
  return graph.apply('Add', [
    frames,
    graph.apply('Slice', [graph.constant(positions.data, positions.shape), graph.integers(0), count]),
  ]);
}

function attend(graph: Graph, block: Checkpoint, input: Value, heads: number): Value {
  const attention = block.at('self_attn');
  const normal = block.normalize('self_attn_layer_norm', input);
  const parts = ['q_proj', 'k_proj', 'v_proj'].map((name) => attention.project([name], normal, evenLinear));
  const mixed = graph.apply('com.microsoft.MultiHeadAttention', parts, { num_heads: heads });
  return graph.apply('Add', [input, attention.project(['out_proj'], mixed, evenLinear)]);
}
