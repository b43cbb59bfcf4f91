import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { HEARD_FRAME_SECONDS, HEARD_FRAMES, SAMPLE_RATE, WINDOW_SECONDS, type WhisperConfig } from './config.ts';
import { heardTensors, type HeardTensor } from './cross-attention.ts';

/** How many tokens a row can hold, over all the texts that are still open for it. */
export const SLOTS = 448;
const HIDDEN = -1e4;
/** The model learned from windows padded with silence. It needs some of that to stop, but not the whole 30 s. */
const SILENCE_SECONDS = 3;
const SHORTEST_SECONDS = 12;

const ARRAYS = { uint8: Uint8Array, int8: Int8Array, float32: Float32Array };

/** A window in a batch. */
export interface Row {
  /** With the silence that was added. */
  readonly seconds: number;
  /** Where the keys and values of each token that the row holds are kept. */
  slots: Map<Input, number>;
}

/** A token for the decoder. Inputs form trees, so that texts with the same beginning share the work on it. */
export interface Input {
  row: Row;
  token: number;
  /** Given in an earlier step, or earlier in the same one. */
  after?: Input;
}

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

/** A start and an end, in seconds. */
export type Stretch = [number, number];

interface Model {
  encoder: InferenceSession;
  decoder: InferenceSession;
  config: WhisperConfig;
}

/** Windows that are decoded in step, so that each weight is fetched from memory once for all of them. */
export class Batch {
  readonly #model: Model;
  readonly #rows: Row[] = [];
  readonly #heard: (HeardTensor & { size: number; data: Uint8Array | Int8Array | Float32Array })[];
  /** For each layer, keys and then values: [slot, row, width]. */
  readonly #past: Float32Array[];

  constructor(model: Model, capacity: number) {
    const layers = Array.from({ length: model.config.decoder_layers }, (_, layer) => heardTensors(model.config, layer));
    this.#model = model;
    this.#heard = layers.flat().map((tensor) => {
      const size = tensor.shape.reduce((product, length) => product * length);
      return { ...tensor, size, data: new ARRAYS[tensor.type](capacity * size) };
    });
    this.#past = Array.from(
      { length: 2 * layers.length },
      () => new Float32Array(SLOTS * capacity * model.config.d_model),
    );
  }

  /** Encodes up to 30 s of sound. Rows cannot be added once another has taken a step. */
  async add(samples: Float32Array): Promise<Row> {
    const wanted = Math.max(samples.length / SAMPLE_RATE + SILENCE_SECONDS, SHORTEST_SECONDS);
    const row: Row = { seconds: Math.min(Math.ceil(wanted), WINDOW_SECONDS), slots: new Map() };
    const padded = new Float32Array(row.seconds * SAMPLE_RATE);
    padded.set(samples);
    const outputs = await this.#model.encoder.run({ samples: new Tensor(padded) });
    for (const { name, size, data } of this.#heard)
      data.set(outputs[name]!.data as typeof data, this.#rows.length * size);
    this.#rows.push(row);
    return row;
  }

  /** Judges stretches of a row, each as if nothing else could be heard. Comes before any step. */
  async listen(row: Row, stretches: Stretch[]): Promise<Impression[]> {
    const { decoder_start_token_id: start, lang_to_id } = this.#model.config;
    const inputs = stretches.map(() => ({ row, token: start }));
    const { openings } = await this.#run([row], inputs, inputs.slice(0, 1), stretches);
    return stretches.map((_, index) => {
      const odds = part(openings!.data as Float32Array, index, inputs.length).map(Math.exp);
      const languages = Object.entries(lang_to_id).map(
        ([name, token]) => [name.slice(2, -2), odds[token - start]!] as const,
      );
      const total = languages.reduce((sum, [, value]) => sum + value, 0);
      // "No speech" is the token before "no timestamps".
      const noSpeech = odds.at(-1)! / (odds.at(-1)! + total);
      return { languages: new Map(languages.map(([code, value]) => [code, value / total])), noSpeech };
    });
  }

  /** Takes the inputs, and predicts what follows the `wanted` ones. Earlier tokens that none comes after are forgotten. */
  async step(inputs: Input[], wanted: Input[]): Promise<Prediction[]> {
    for (const row of this.#rows) row.slots = stillFollowed(row, inputs);
    const outputs = await this.#run(
      this.#rows,
      inputs,
      wanted,
      inputs.map(({ row }) => [0, row.seconds]),
    );
    const cache = outputs.cache!.data as Float32Array;
    inputs.forEach((input, index) => {
      const { slots } = input.row;
      const taken = new Set(slots.values());
      let slot = 0;
      while (taken.has(slot)) slot++;
      const offset = (slot * this.#rows.length + this.#rows.indexOf(input.row)) * this.#model.config.d_model;
      this.#past.forEach((past, kind) =>
        past.set(part(cache, kind * inputs.length + index, this.#past.length * inputs.length), offset),
      );
      slots.set(input, slot);
    });
    return wanted.map((_, index) => ({
      candidates: part(outputs.candidates!.data as Int32Array, index, wanted.length),
      logProbabilities: part(outputs.logProbabilities!.data as Float32Array, index, wanted.length),
      alignment: part(outputs.alignment!.data as Float32Array, index, wanted.length),
    }));
  }

  remove(row: Row): void {
    const width = this.#model.config.d_model;
    const [index, last, slots] = [this.#rows.indexOf(row), this.#rows.length - 1, this.#slotCount()];
    // The last row fills the gap.
    this.#rows.copyWithin(index, last).pop();
    for (const { size, data } of this.#heard) data.copyWithin(index * size, last * size, (last + 1) * size);
    for (const past of this.#past) {
      for (let slot = 0; slot < slots; slot++) {
        const start = slot * (last + 1) * width;
        past.copyWithin(start + index * width, start + last * width, start + (last + 1) * width);
        past.copyWithin(slot * last * width, start, start + last * width);
      }
    }
  }

  #slotCount(): number {
    return Math.max(-1, ...this.#rows.flatMap((row) => [...row.slots.values()])) + 1;
  }

  /** `rows` are all of them, or one while none has taken a step. Each input hears only its stretch. */
  #run(rows: Row[], inputs: Input[], wanted: Input[], stretches: Stretch[]): Promise<InferenceSession.ReturnType> {
    const { d_model: width, decoder_attention_heads: heads } = this.#model.config;
    const slots = this.#slotCount();
    const feeds = layOut(rows, inputs, stretches, slots);
    feeds.wanted = new Tensor(Int32Array.from(wanted, (input) => inputs.indexOf(input)));
    const first = this.#rows.indexOf(rows[0]!);
    for (const { name, type, shape, size, data } of this.#heard) {
      feeds[name] = new Tensor(type, data.subarray(first * size, (first + rows.length) * size), [
        rows.length,
        ...shape,
      ]);
    }
    this.#past.forEach((past, kind) => {
      feeds[`past${kind}`] = new Tensor(past.subarray(0, slots * rows.length * width), [
        slots,
        rows.length,
        heads,
        width / heads,
      ]);
    });
    return this.#model.decoder.run(feeds);
  }
}

function stillFollowed(row: Row, inputs: Input[]): Map<Input, number> {
  const followed = new Set<Input>();
  for (const input of inputs.filter((one) => one.row === row)) {
    for (let seen = input.after; seen && !followed.has(seen); seen = seen.after) followed.add(seen);
  }
  return new Map(row.slots.entries().filter(([input]) => followed.has(input)));
}

/** Places the inputs in the decoder's grid, and lets each see only the tokens that it comes after. */
function layOut(rows: Row[], inputs: Input[], stretches: Stretch[], slots: number): Record<string, Tensor> {
  const byRow = Map.groupBy(inputs, (input) => input.row);
  const columns = Math.max(...byRow.values().map((list) => list.length));
  const columnOf = (input: Input): number => byRow.get(input.row)!.indexOf(input);
  const cells = Int32Array.from(inputs, (input) => rows.indexOf(input.row) * columns + columnOf(input));
  const grid = new Int32Array(rows.length * columns);
  const positions = new Int32Array(inputs.length).fill(-1);
  const tokenMask = new Float32Array(grid.length * (slots + columns)).fill(HIDDEN);
  const frameMask = new Float32Array(grid.length * HEARD_FRAMES).fill(HIDDEN);
  inputs.forEach((input, index) => {
    const cell = cells[index]!;
    grid[cell] = index;
    for (let seen: Input | undefined = input; seen; seen = seen.after) {
      tokenMask[cell * (slots + columns) + (input.row.slots.get(seen) ?? slots + columnOf(seen))] = 0;
      positions[index]!++;
    }
    const [from, to] = stretches[index]!.map((seconds) => Math.round(seconds / HEARD_FRAME_SECONDS));
    part(frameMask, cell, grid.length).fill(0, from, to);
  });
  return {
    tokens: new Tensor(Int32Array.from(inputs, (input) => input.token)),
    positions: new Tensor(positions),
    cells: new Tensor(cells),
    grid: new Tensor(grid, [rows.length, columns]),
    tokenMask: new Tensor(tokenMask, [rows.length, 1, columns, slots + columns]),
    frameMask: new Tensor(frameMask, [rows.length, 1, columns, HEARD_FRAMES]),
  };
}

/** One of `count` equal parts. */
function part<T extends Float32Array | Int32Array>(data: T, index: number, count: number): T {
  const size = data.length / count;
  return data.subarray(index * size, (index + 1) * size) as T;
}
