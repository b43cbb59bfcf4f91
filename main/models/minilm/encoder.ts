import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { Safetensors } from '../graph/safetensors.ts';
import { ENCODER_FILE, LAYERS, PRODUCTS, WIDTH } from './format.ts';
import { END, START } from './tokenizer.ts';

const ROW_TOKENS = 128;

/** The most tokens of a phrase that fits in a row. */
export const PHRASE_TOKENS = ROW_TOKENS - 2;
export const STATE_WIDTH = 2 * WIDTH;

/** The graph's inputs that adapt it to a task. */
export type Tuning = Record<string, Tensor>;

export function readTuning(file: string): Tuning {
  const adapters = Array.from({ length: LAYERS }, (_, layer) =>
    Object.keys(PRODUCTS).flatMap((kind) => [`${kind}${layer}.down`, `${kind}${layer}.up`]),
  );
  const weights = new Safetensors(file);
  try {
    return Object.fromEntries(
      ['slopes', ...adapters.flat()].map((name) => {
        const { data, shape } = weights.read(name);
        return [name, new Tensor(data, shape)];
      }),
    );
  } finally {
    weights.close();
  }
}

export class Encoder {
  readonly #session: InferenceSession;

  private constructor(session: InferenceSession) {
    this.#session = session;
  }

  static async load(folder: string, options: InferenceSession.SessionOptions): Promise<Encoder> {
    return new Encoder(await InferenceSession.create(join(folder, ENCODER_FILE), options));
  }

  /** The state of every token, in order, with a start and an end token around each phrase. Short neighbours share a row. */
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
