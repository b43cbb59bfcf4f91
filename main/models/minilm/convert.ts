import { join } from 'node:path';
import { Graph, type Value } from '../graph/graph.ts';
import { embedding, layerNorm, linear, stack } from '../graph/layers.ts';
import { Safetensors } from '../graph/safetensors.ts';
import { ENCODER_FILE, LAYERS, PRODUCTS, WIDTH } from './format.ts';
import { convertVocabulary } from './tokenizer.ts';

const HEADS = 12;
const MIDDLE_LAYER = 6;

/**
 * Converts paraphrase-multilingual-MiniLM-L12-v2. The graph holds only the publisher's weights: what tunes it arrives
 * as inputs, so a newly trained analyst needs no new download.
 *
 * - `ids`, `owners` [1, length]: each token, and the number of the phrase that it is part of
 * - `slopes` [layers]: how much a layer's attention fades for each phrase of distance
 * - `<product><layer>.down` and `.up`: a low-rank adapter of any rank for each linear layer
 * - `states` [1, length, 2 × width]: the output of the middle layer, then that of the last
 */
export function convertMiniLm(sourceFolder: string, targetFolder: string): void {
  convertVocabulary(join(sourceFolder, 'tokenizer.json'), targetFolder);
  const weights = new Safetensors(join(sourceFolder, 'model.safetensors'));
  try {
    const graph = new Graph(join(targetFolder, ENCODER_FILE));
    buildEncoder(graph, weights);
    graph.save();
  } finally {
    weights.close();
  }
}

function buildEncoder(graph: Graph, weights: Safetensors): void {
  const add = (one: Value, other: Value): Value => graph.apply('Add', [one, other]);
  const norm = (name: string, input: Value): Value =>
    layerNorm(graph, input, weights.read(`${name}.LayerNorm.weight`), weights.read(`${name}.LayerNorm.bias`), 1e-12);

  function product(kind: keyof typeof PRODUCTS, layer: number, input: Value): Value {
    const { parts, inputs, outputs } = PRODUCTS[kind];
    const [weight, bias] = ['weight', 'bias'].map((tensor) =>
      stack(...parts.map((part) => weights.read(`encoder.layer.${layer}.${part}.${tensor}`))),
    );
    const rank = `${kind}${layer}.rank`;
    const down = graph.input(`${kind}${layer}.down`, 'float32', [inputs, rank]);
    const up = graph.input(`${kind}${layer}.up`, 'float32', [rank, outputs]);
    return add(linear(graph, input, weight!, bias), graph.apply('MatMul', [graph.apply('MatMul', [input, down]), up]));
  }

  const biasOf = attentionBiases(graph);
  const outputs = [norm('embeddings', embed(graph, weights))];
  for (let layer = 0; layer < LAYERS; layer++) {
    const input = outputs[layer]!;
    const queryKeyValue = graph.applyMany('Split', [product('attend', layer, input)], 3, { axis: 2, num_outputs: 3 });
    const attended = graph.apply('com.microsoft.MultiHeadAttention', [...queryKeyValue, '', '', biasOf(layer)], {
      num_heads: HEADS,
    });
    const merged = norm(`encoder.layer.${layer}.attention.output`, add(input, product('merge', layer, attended)));
    const widened = graph.apply('com.microsoft.Gelu', [product('widen', layer, merged)]);
    outputs.push(norm(`encoder.layer.${layer}.output`, add(merged, product('narrow', layer, widened))));
  }
  graph.output('states', graph.apply('Concat', [outputs[MIDDLE_LAYER]!, outputs[LAYERS]!], { axis: 2 }));
}

function embed(graph: Graph, weights: Safetensors): Value {
  const ids = graph.input('ids', 'int32', [1, 'length']);
  const places = weights.read('embeddings.position_embeddings.weight');
  const firstType = weights.read('embeddings.token_type_embeddings.weight').data;
  const table = places.data.map((value, index) => value + firstType[index % WIDTH]!);
  const length = graph.apply('Shape', [ids], { start: 1 });
  return graph.apply('Add', [
    embedding(graph, ids, weights.read('embeddings.word_embeddings.weight')),
    graph.apply('Slice', [graph.constant(table, places.shape), graph.integers(0), length]),
  ]);
}

function attentionBiases(graph: Graph): (layer: number) => Value {
  const owners = graph.input('owners', 'float32', [1, 'length']);
  const slopes = graph.input('slopes', 'float32', [LAYERS]);
  const queries = graph.apply('Unsqueeze', [owners, graph.integers(1, 3)]);
  const keys = graph.apply('Unsqueeze', [owners, graph.integers(1, 2)]);
  const distances = graph.apply('Abs', [graph.apply('Sub', [queries, keys])]);
  const nearness = graph.apply('Neg', [distances]);
  return (layer) => graph.apply('Mul', [nearness, graph.apply('Gather', [slopes, graph.integers(layer)])]);
}
