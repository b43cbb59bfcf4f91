import type { Graph, Value } from '../graph/graph.ts';
import { embedding, linear } from '../graph/layers.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { WhisperConfig } from './config.ts';

/** How many of the likeliest next tokens the graph reports. */
export const CANDIDATES = 16;

/**
 * Takes a few more tokens for each window of a batch. Everything is laid out token by token, not window by window,
 * so that the caller extends the self-attention cache by appending and the runtime never hands the whole of it back.
 *
 * In: `tokens` [new, batch] at `positions` [new]; `tokenMask` [new, past + new] and `frameMask` [new, frames],
 * added to the attention scores; for each layer, `heardKeys`, `heardValues`, `pastKeys` and `pastValues`.
 * Out: `cache` [2 × layers × new, batch, ...]; for the last token, `candidates` and their `logProbabilities`, and
 * `alignment` [batch, frames]; for every token, `openings`: logits from the start token up to "no timestamps".
 */
export function buildDecoder(graph: Graph, model: Checkpoint, config: WhisperConfig): void {
  const decoder = model.at('decoder');
  const heads = config.decoder_attention_heads;
  const headSize = config.d_model / heads;
  const byHead = graph.integers(0, 0, heads, headSize);
  const tokenMask = graph.input('tokenMask', 'float32', ['new', 'all']);
  const frameMask = graph.input('frameMask', 'float32', ['newOrOne', 'framesOrOne']);
  const cache: Value[] = [];
  const alignments: Value[] = [];

  /** `tokenMajor` says that keys and values are [tokens, batch, heads, size], and not [batch, heads, frames, size]. */
  const attend = (query: Value, keys: Value, values: Value, mask: Value, tokenMajor: 0 | 1): [Value, Value] => {
    const layout = { transBatchA: 1, transB: 1, transBatchB: tokenMajor };
    const scaled = graph.apply('Mul', [query, graph.scalar(headSize ** -0.5)]);
    const scores = graph.apply('com.microsoft.FusedMatMul', [scaled, keys], layout);
    const weights = graph.apply('Softmax', [graph.apply('Add', [scores, mask])]);
    const mixed = graph.apply('com.microsoft.FusedMatMul', [weights, values], { transBatchB: tokenMajor });
    const byToken = graph.apply('Transpose', [mixed], { perm: [2, 0, 1, 3] });
    return [graph.apply('Reshape', [byToken, graph.integers(0, 0, -1)]), weights];
  };

  const attendToText = (layer: number, attention: Checkpoint, input: Value): Value => {
    const joined = attention.project(['q_proj', 'k_proj', 'v_proj'], input);
    const split = graph.apply('Reshape', [joined, graph.integers(0, 0, 3 * heads, headSize)]);
    const [query, ...added] = graph.applyMany('Split', [split], 3, { axis: 2, num_outputs: 3 });
    const [keys, values] = ['pastKeys', 'pastValues'].map((name, index) => {
      const past = graph.input(`${name}${layer}`, 'float32', ['past', 'batch', heads, headSize]);
      return graph.apply('Concat', [past, added[index]!], { axis: 0 });
    });
    cache.push(...added);
    return attention.project(['out_proj'], attend(query!, keys!, values!, tokenMask, 1)[0]);
  };

  const attendToSound = (layer: number, attention: Checkpoint, input: Value): Value => {
    const query = graph.apply('Reshape', [attention.project(['q_proj'], input), byHead]);
    const [keys, values] = ['heardKeys', 'heardValues'].map((name) =>
      graph.input(`${name}${layer}`, 'float32', ['batch', heads, 'frames', headSize]),
    );
    const [mixed, weights] = attend(query, keys!, values!, frameMask, 0);
    const aligned = config.alignment_heads.filter(([inLayer]) => inLayer === layer).map(([, head]) => head);
    if (aligned.length) alignments.push(graph.apply('Gather', [weights, graph.integers(...aligned)], { axis: 1 }));
    return attention.project(['out_proj'], mixed);
  };

  const table = decoder.weight('embed_tokens');
  let hidden = graph.apply('Add', [
    embedding(graph, graph.input('tokens', 'int32', ['new', 'batch']), table),
    position(graph, decoder),
  ]);
  for (let layer = 0; layer < config.decoder_layers; layer++) {
    const block = decoder.at(`layers.${layer}`);
    const text = attendToText(layer, block.at('self_attn'), block.normalize('self_attn_layer_norm', hidden));
    hidden = graph.apply('Add', [hidden, text]);
    const sound = attendToSound(layer, block.at('encoder_attn'), block.normalize('encoder_attn_layer_norm', hidden));
    hidden = block.feedForward(graph.apply('Add', [hidden, sound]));
  }
  hidden = decoder.normalize('layer_norm', hidden);

  const rows = (from: number, to: number): typeof table => ({
    data: table.data.subarray(from * config.d_model, to * config.d_model),
    shape: [to - from, config.d_model],
  });
  graph.output('openings', linear(graph, hidden, rows(config.decoder_start_token_id, config.no_timestamps_token_id)));
  const last = graph.constant(Int32Array.of(-1), []);
  const suppressed = new Float32Array(config.eos_token_id + 1);
  for (const token of config.suppress_tokens) if (token < config.eos_token_id) suppressed[token] = -1e4;
  const logits = linear(graph, graph.apply('Gather', [hidden, last]), rows(0, suppressed.length), {
    data: suppressed,
    shape: [suppressed.length],
  });
  const [best, candidates] = graph.applyMany(
    'TopK',
    [graph.apply('LogSoftmax', [logits]), graph.integers(CANDIDATES)],
    2,
  );
  graph.output('logProbabilities', best!);
  graph.output('candidates', graph.apply('Cast', [candidates!], { to: 6 }), 'int32');
  const lastAlignments = graph.apply('Gather', [graph.apply('Concat', alignments, { axis: 1 }), last], { axis: 2 });
  graph.output('alignment', graph.apply('ReduceMean', [lastAlignments, graph.integers(1)]));
  graph.output('cache', graph.apply('Concat', cache, { axis: 0 }));
}

function position(graph: Graph, decoder: Checkpoint): Value {
  const { data, shape } = decoder.weight('embed_positions');
  const table = graph.constant(data, [shape[0]!, 1, shape[1]!]);
  return graph.apply('Gather', [table, graph.input('positions', 'int32', ['new'])]);
}
