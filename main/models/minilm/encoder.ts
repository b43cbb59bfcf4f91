import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Weights } from '../graph/safetensors.ts';
import { ENCODER_FILE, LAYERS, PRODUCTS, WIDTH } from './format.ts';
import { END, START } from './tokenizer.ts';

const ROW_TOKENS = 128;

/** The most tokens that a phrase may have. */
export const PHRASE_TOKENS = ROW_TOKENS - 2;
export const STATE_WIDTH = 2 * WIDTH;

/** The graph's inputs that adapt it to a task. */
export type Tuning = Record<string, Tensor>;

/** `read` is given each input's name, and its shape for an adapter of rank 1. */
export function tuningFrom(read: (name: string, smallest: number[]) => Weights): Tuning {
  const shapes: [string, number[]][] = [['slopes', [LAYERS]]];
  for (let layer = 0; layer < LAYERS; layer++) {
    for (const [kind, { inputs, outputs }] of Object.entries(PRODUCTS)) {
      shapes.push([`${kind}${layer}.down`, [inputs, 1]], [`${kind}${layer}.up`, [1, outputs]]);
    }
  }
  return Object.fromEntries(
    shapes.map(([name, smallest]) => {
      const { data, shape } = read(name, smallest);
      return [name, new Tensor(data, shape)];
    }),
  );
}

/** The model as published, with each phrase blind to the others in its row. */
const UNTUNED = tuningFrom((name, shape) => ({
  data: new Float32Array(shape[0]! * (shape[1] ?? 1)).fill(name === 'slopes' ? 1e4 : 0),
  shape,
}));

export class Encoder {
  readonly #session: InferenceSession;

  private constructor(session: InferenceSession) {
    this.#session = session;
  }

  static async load(folder: string, options: InferenceSession.SessionOptions): Promise<Encoder> {
    return new Encoder(await InferenceSession.create(join(folder, ENCODER_FILE), options));
  }

  /** The state of every token, in order, with a start and an end token around each phrase. Neighbours share a row. */
  async states(phrases: number[][], tuning: Tuning): Promise<Float32Array> {
    const rows: number[][][] = [];
    let room = 0;
    for (const phrase of phrases) {
      if (phrase.length + 2 > room) {
        rows.push([]);
        room = ROW_TOKENS;
      }
      rows.at(-1)!.push(phrase);
      room -= phrase.length + 2;
    }
    const states = new Float32Array((phrases.flat().length + 2 * phrases.length) * STATE_WIDTH);
    let offset = 0;
    for (const row of rows) {
      const part = await this.#run(row, tuning);
      states.set(part, offset);
      offset += part.length;
    }
    return states;
  }

  /** The publisher's sentence embedding, of length 1. */
  async meaning(phrase: number[]): Promise<Float32Array> {
    const states = await this.#run([phrase], UNTUNED);
    const sum = new Float32Array(WIDTH);
    for (let last = WIDTH; last < states.length; last += STATE_WIDTH) {
      for (let index = 0; index < WIDTH; index++) sum[index]! += states[last + index]!;
    }
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  }

  /** One row a run needs no padding, and gives the same result whatever else the transcript holds. */
  async #run(row: number[][], tuning: Tuning): Promise<Float32Array> {
    const ids = Int32Array.from(row.flatMap((phrase) => [START, ...phrase, END]));
    const owners = Float32Array.from(row.flatMap((phrase, owner) => Array<number>(phrase.length + 2).fill(owner)));
    const shape = [1, ids.length];
    const { states } = await this.#session.run({
      ...tuning,
      ids: new Tensor(ids, shape),
      owners: new Tensor(owners, shape),
    });
    return states!.data as Float32Array;
  }
}
