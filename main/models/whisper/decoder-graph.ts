import type { Graph, Value } from '../graph/graph.ts';
import { embedding, linear } from '../graph/layers.ts';
import type { Weights } from '../graph/safetensors.ts';
import type { Checkpoint } from './checkpoint.ts';
import { HEARD_FRAMES, type WhisperConfig } from './config.ts';
import { attendToHeard } from './cross-attention.ts';

/** How many of the likeliest next tokens the graph reports: enough to reach a rare spelling. */
const CANDIDATES = 48;

/**
 * Takes new tokens for a batch of windows, any number for each. The linear layers see them as one list; attention sees
 * them in a grid with a row for each window. The caller keeps the self-attention cache, and gets only what is new.
 *
 * In: `tokens` and their `positions`; `grid` [rows, columns], the token in each cell; `cells`, each token's place in
 * the flattened grid; `wanted`, the tokens to predict from; `tokenMask` and `frameMask`, which are added to the attention
 * scores; for each layer, its `heardTensors`, and `past` keys and values, laid out by slot so that they grow at the end.
 * Out: `cache` [2 × layers, tokens, width]; `openings`, every token's logits from "start" up to "no timestamps";
 * for the wanted tokens, `candidates` with their `logProbabilities`, and the `alignment` with the frames.
 */
export function buildDecoder(graph: Graph, model: Checkpoint, config: WhisperConfig): void {
  const decoder = model.at('decoder');
  const heads = config.decoder_attention_heads;
  const headSize = config.d_model / heads;
  const grid = graph.input('grid', 'int32', ['rows', 'columns']);
  const gridByColumn = graph.apply('Transpose', [grid]);
  const cells = graph.input('cells', 'int32', ['tokens']);
  const wanted = graph.input('wanted', 'int32', ['wanted']);
  const tokenMask = graph.input('tokenMask', 'float32', ['rows', 1, 'columns', 'slotsAndColumns']);
  const frameMask = graph.input('frameMask', 'float32', ['rows', 1, 'columns', HEARD_FRAMES]);
  const cache: Value[] = [];
  const alignments: Value[] = [];

  const byHead = graph.integers(0, heads, headSize);
  const spread = (list: Value, over: Value): Value =>
    graph.apply('Gather', [graph.apply('Reshape', [list, byHead]), over]);
  const swapHeadsAndColumns = (value: Value): Value => graph.apply('Transpose', [value], { perm: [0, 2, 1, 3] });
  const collect = (value: Value): Value =>
    graph.apply('Gather', [graph.apply('Flatten', [swapHeadsAndColumns(value)], { axis: 2 }), cells]);

  const attendToText = (attention: Checkpoint, input: Value): Value => {
    const joined = attention.project(['q_proj', 'k_proj', 'v_proj'], input);
    const [queries, ...added] = graph.applyMany('Split', [joined], 3, { axis: 1, num_outputs: 3 });
    const [keys, values] = added.map((list) => {
      const past = graph.input(`past${cache.push(list) - 1}`, 'float32', ['slots', 'rows', heads, headSize]);
      return graph.apply('Concat', [past, spread(list, gridByColumn)], { axis: 0 });
    });
    const scores = graph.apply('com.microsoft.FusedMatMul', [spread(queries!, gridByColumn), keys!], {
      alpha: { float: headSize ** -0.5 },
      transBatchA: 1,
      transBatchB: 1,
      transB: 1,
    });
    const weights = graph.apply('Softmax', [graph.apply('Add', [scores, tokenMask])]);
    const mixed = graph.apply('com.microsoft.FusedMatMul', [weights, values!], { transBatchB: 1 });
    return attention.project(['out_proj'], collect(mixed));
  };

  const attendToSound = (layer: number, attention: Checkpoint, input: Value): Value => {
    const queries = swapHeadsAndColumns(spread(attention.project(['q_proj'], input), grid));
    const { mixed, weights } = attendToHeard(graph, queries, frameMask, config, layer);
    const aligned = config.alignment_heads.filter(([inLayer]) => inLayer === layer).map(([, head]) => head);
    if (aligned.length) alignments.push(graph.apply('Gather', [weights, graph.integers(...aligned)], { axis: 1 }));
    return attention.project(['out_proj'], collect(mixed));
  };

  const table = decoder.weight('embed_tokens');
  const positions = decoder.weight('embed_positions');
  let hidden = graph.apply('Add', [
    embedding(graph, graph.input('tokens', 'int32', ['tokens']), table),
    graph.apply('Gather', [
      graph.constant(positions.data, positions.shape),
      graph.input('positions', 'int32', ['tokens']),
    ]),
  ]);
  for (let layer = 0; layer < config.decoder_layers; layer++) {
    const block = decoder.at(`layers.${layer}`);
    const text = attendToText(block.at('self_attn'), block.normalize('self_attn_layer_norm', hidden));
    hidden = graph.apply('Add', [hidden, text]);
    const sound = attendToSound(layer, block.at('encoder_attn'), block.normalize('encoder_attn_layer_norm', hidden));
    hidden = block.feedForward(graph.apply('Add', [hidden, sound]));
  }
  hidden = decoder.normalize('layer_norm', hidden);

  graph.output('cache', graph.apply('Concat', cache, { axis: 0 }));
  const openings = rowsOf(table, config.decoder_start_token_id, config.no_timestamps_token_id);
  graph.output('openings', linear(graph, hidden, openings));
  outputCandidates(graph, graph.apply('Gather', [hidden, wanted]), table, config);
  const alignment = graph.apply('ReduceMean', [graph.apply('Concat', alignments, { axis: 1 }), graph.integers(1)]);
  graph.output('alignment', graph.apply('Gather', [collect(alignment), wanted]));
}

/** Only text and its end are candidates. */
function outputCandidates(graph: Graph, hidden: Value, table: Weights, config: WhisperConfig): void {
  const count = config.eos_token_id + 1;
  const bias = new Float32Array(count);
  for (const token of config.suppress_tokens) if (token < count) bias[token] = -1e4;
  const logits = linear(graph, hidden, rowsOf(table, 0, count), { data: bias, shape: [count] });
  const [best, candidates] = graph.applyMany(
    'TopK',
    [graph.apply('LogSoftmax', [logits]), graph.integers(CANDIDATES)],
    2,
  );
  graph.output('logProbabilities', best!);
  graph.output('candidates', graph.apply('CastLike', [candidates!, 'tokens']), 'int32');
}

function rowsOf({ data, shape }: Weights, from: number, to: number): Weights {
  const width = shape[1]!;
  return { data: data.subarray(from * width, to * width), shape: [to - from, width] };
}
