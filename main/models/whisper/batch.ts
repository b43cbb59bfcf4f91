import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { SAMPLE_RATE, WINDOW_SECONDS, type WhisperConfig } from './config.ts';

/** The encoder gives 50 frames a second, and we average them in pairs. */
export const FRAME_SECONDS = 0.04;
export const FRAMES = Math.round(WINDOW_SECONDS / FRAME_SECONDS);
const HIDDEN = -1e4;

export interface Prediction {
  /** The likeliest next tokens, best first. */
  candidates: Int32Array;
  logProbabilities: Float32Array;
  /** How much the model listened to each frame. */
  alignment: Float32Array;
}

/** What the model makes of a stretch of sound before it writes anything. */
export interface Impression {
  /** Probabilities by ISO 639-1 code. */
  languages: Map<string, number>;
  noSpeech: number;
}

interface Model {
  encoder: InferenceSession;
  decoder: InferenceSession;
  config: WhisperConfig;
}

/** Windows that are decoded in step, one to a row, so that each weight is fetched from memory once for all of them. */
export class Batch {
  readonly #model: Model;
  /** For each layer, keys and then values: [row, head, frame, head size]. */
  readonly #heard: Float32Array[];
  /** For each layer, keys and then values: [token, row, head, head size]. */
  readonly #past: Float32Array[];
  #rows = 0;
  #tokens = 0;

  constructor(model: Model, capacity: number) {
    const { decoder_layers, d_model, max_target_positions } = model.config;
    const allocate = (length: number): Float32Array[] =>
      Array.from({ length: 2 * decoder_layers }, () => new Float32Array(capacity * length * d_model));
    this.#model = model;
    this.#heard = allocate(FRAMES);
    this.#past = allocate(max_target_positions);
  }

  clear(): void {
    this.#rows = this.#tokens = 0;
  }

  /** Encodes up to 30 s of sound into the next row. All rows are added before the first step. */
  async add(samples: Float32Array): Promise<void> {
    const padded = new Float32Array(WINDOW_SECONDS * SAMPLE_RATE);
    padded.set(samples);
    const outputs = await this.#model.encoder.run({ samples: new Tensor(padded) });
    const size = FRAMES * this.#model.config.d_model;
    this.#heard.forEach((heard, index) => {
      const both = outputs[`heard${index >> 1}`]!.data as Float32Array;
      heard.set(index % 2 ? both.subarray(size) : both.subarray(0, size), this.#rows * size);
    });
    this.#rows++;
  }

  /** Judges stretches of the row added last, given as [start, end] in seconds, each as if nothing else could be heard. */
  async listen(stretches: [number, number][]): Promise<Impression[]> {
    const { decoder_start_token_id: start, lang_to_id } = this.#model.config;
    const count = stretches.length;
    const audible = (index: number, frame: number): boolean =>
      (frame + 1) * FRAME_SECONDS > stretches[index]![0] && frame * FRAME_SECONDS < stretches[index]![1];
    const { openings } = await this.#run(this.#rows - 1, {
      tokens: new Tensor(new Int32Array(count).fill(start), [count, 1]),
      positions: new Tensor(new Int32Array(count)),
      tokenMask: mask(count, count, (token, other) => token === other),
      frameMask: mask(count, FRAMES, audible),
    });
    return stretches.map((_, index) => {
      const odds = part(openings!.data as Float32Array, index, count).map(Math.exp);
      const languages = Object.entries(lang_to_id).map(
        ([name, token]) => [name.slice(2, -2), odds[token - start]!] as const,
      );
      const total = languages.reduce((sum, [, value]) => sum + value, 0);
      // "No speech" is the token before "no timestamps".
      const noSpeech = odds.at(-1)! / (odds.at(-1)! + total);
      return { languages: new Map(languages.map(([code, value]) => [code, value / total])), noSpeech };
    });
  }

  /** Appends equally many tokens to each row, and predicts what follows. */
  async step(tokens: number[][]): Promise<Prediction[]> {
    const [rows, past, count] = [this.#rows, this.#tokens, tokens[0]!.length];
    const byToken = Int32Array.from(
      { length: count * rows },
      (_, index) => tokens[index % rows]![Math.floor(index / rows)]!,
    );
    const outputs = await this.#run(0, {
      tokens: new Tensor(byToken, [count, rows]),
      positions: new Tensor(Int32Array.from({ length: count }, (_, index) => past + index)),
      tokenMask: mask(count, past + count, (token, other) => other <= past + token),
      frameMask: mask(1, 1, () => true),
    });
    const offset = past * rows * this.#model.config.d_model;
    this.#past.forEach((cache, index) =>
      cache.set(part(outputs.cache!.data as Float32Array, index, this.#past.length), offset),
    );
    this.#tokens += count;
    return tokens.map((_, row) => ({
      candidates: part(outputs.candidates!.data as Int32Array, row, rows),
      logProbabilities: part(outputs.logProbabilities!.data as Float32Array, row, rows),
      alignment: part(outputs.alignment!.data as Float32Array, row, rows),
    }));
  }

  /** Drops a row. The last row takes its place. */
  remove(row: number): void {
    const width = this.#model.config.d_model;
    const last = --this.#rows;
    const size = FRAMES * width;
    if (row < last) for (const heard of this.#heard) heard.copyWithin(row * size, last * size, (last + 1) * size);
    for (const cache of this.#past) {
      for (let token = 0; token < this.#tokens; token++) {
        const start = token * (last + 1) * width;
        cache.copyWithin(start + row * width, start + last * width, start + (last + 1) * width);
        cache.copyWithin(token * last * width, start, start + last * width);
      }
    }
  }

  #run(firstRow: number, inputs: Record<string, Tensor>): Promise<InferenceSession.ReturnType> {
    const { d_model: width, decoder_attention_heads: heads } = this.#model.config;
    const [rows, tokens] = [this.#rows - firstRow, this.#tokens];
    this.#heard.forEach((heard, index) => {
      const name = `${index % 2 ? 'Values' : 'Keys'}${index >> 1}`;
      const past = this.#past[index]!.subarray(0, tokens * rows * width);
      inputs[`heard${name}`] = new Tensor(heard.subarray(firstRow * FRAMES * width, this.#rows * FRAMES * width), [
        rows,
        heads,
        FRAMES,
        width / heads,
      ]);
      inputs[`past${name}`] = new Tensor(past, [tokens, rows, heads, width / heads]);
    });
    return this.#model.decoder.run(inputs);
  }
}

/** One of `count` equal parts. */
function part<T extends Float32Array | Int32Array>(data: T, index: number, count: number): T {
  const size = data.length / count;
  return data.subarray(index * size, (index + 1) * size) as T;
}

function mask(rows: number, columns: number, visible: (row: number, column: number) => boolean): Tensor {
  const cell = (_: unknown, index: number): number =>
    visible(Math.floor(index / columns), index % columns) ? 0 : HIDDEN;
  return new Tensor(Float32Array.from({ length: rows * columns }, cell), [rows, columns]);
}
