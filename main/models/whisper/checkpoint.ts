import type { Graph, Value } from '../graph/graph.ts';
import { layerNorm, linear, stack } from '../graph/layers.ts';
import type { Safetensors, Weights } from '../graph/safetensors.ts';

/** The parts that Whisper's encoder and decoder share, built from the weights whose names start with `prefix`. */
export class Checkpoint {
  readonly #graph: Graph;
  readonly #file: Safetensors;
  readonly #prefix: string;

  constructor(graph: Graph, file: Safetensors, prefix = 'model') {
    this.#graph = graph;
    this.#file = file;
    this.#prefix = prefix;
  }

  at(name: string): Checkpoint {
    return new Checkpoint(this.#graph, this.#file, `${this.#prefix}.${name}`);
  }

  weight(name: string): Weights {
    return this.#file.read(`${this.#prefix}.${name}.weight`);
  }

  bias(name: string): Weights {
    // Whisper's keys have no bias.
    if (name !== 'k_proj') return this.#file.read(`${this.#prefix}.${name}.bias`);
    const { data, shape } = this.bias('v_proj');
    return { data: data.fill(0), shape };
  }

  normalize(name: string, input: Value): Value {
    return layerNorm(this.#graph, input, this.weight(name), this.bias(name));
  }

  /** Applies the named linear layers to one input, in one product, and gives their outputs side by side. */
  project(names: string[], input: Value, product = linear): Value {
    const weight = stack(...names.map((name) => this.weight(name)));
    return product(this.#graph, input, weight, stack(...names.map((name) => this.bias(name))));
  }

  /** The second half of a layer. */
  feedForward(input: Value, widen = linear): Value {
    const wide = this.project(['fc1'], this.normalize('final_layer_norm', input), widen);
    return this.#graph.apply('Add', [input, this.project(['fc2'], this.#graph.apply('Gelu', [wide]))]);
  }
}
