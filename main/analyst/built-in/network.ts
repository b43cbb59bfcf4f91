import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { shippedFile } from '../../base/package.ts';
import { Safetensors } from '../../models/graph/safetensors.ts';
import { Encoder, PHRASE_TOKENS, STATE_WIDTH, type Tuning, tuningFrom } from '../../models/minilm/encoder.ts';
import { Tokenizer } from '../../models/minilm/tokenizer.ts';
import type { Cue } from '../../transcript/cue.ts';
import { CLASSES, TOPICS } from '../analysis.ts';
import { type Phrase, phrasesOf, wordsOf } from './phrases.ts';
import { PRIVATE_KINDS, type Reading } from './reading.ts';

/** A long transcript is read in passages of this many phrases, each with a margin of its neighbours. */
const PASSAGE = 64;
const MARGIN = 8;

const SESSION: InferenceSession.SessionOptions = {
  // The products are small, so more threads gain little; and recognition may want the cores, so none spins.
  intraOpNumThreads: Math.min(availableParallelism(), 4),
  extra: { session: { intra_op: { allow_spinning: '0' } } },
  graphOptimizationLevel: 'disabled',
};

/** MiniLM with our adapters, and the reader that was trained on top of it (see ../training). */
export class Network {
  readonly #tokenizer: Tokenizer;
  readonly #encoder: Encoder;
  readonly #tuning: Tuning;
  readonly #reader: InferenceSession;

  private constructor(tokenizer: Tokenizer, encoder: Encoder, tuning: Tuning, reader: InferenceSession) {
    this.#tokenizer = tokenizer;
    this.#encoder = encoder;
    this.#tuning = tuning;
    this.#reader = reader;
  }

  static async load(modelFolder: string, weightsFolder = shippedFile('main/analyst/weights')): Promise<Network> {
    const adapters = new Safetensors(join(weightsFolder, 'adapters.safetensors'));
    const tuning = tuningFrom((name) => adapters.read(name));
    adapters.close();
    const encoder = await Encoder.load(modelFolder, SESSION);
    const reader = await InferenceSession.create(join(weightsFolder, 'reader.onnx'), SESSION);
    return new Network(new Tokenizer(modelFolder), encoder, tuning, reader);
  }

  async read(cues: Cue[]): Promise<Reading[]> {
    const phrases = [...phrasesOf(cues, (word) => this.#tokenizer.encode(word))];
    const readings: Reading[] = [];
    while (readings.length < phrases.length) {
      const start = Math.max(readings.length - MARGIN, 0);
      const end = readings.length + PASSAGE + MARGIN;
      const passage = await this.#readPassage(phrases.slice(start, end));
      readings.push(...passage.slice(readings.length - start, end < phrases.length ? -MARGIN : undefined));
      // Lets the process notice that its parent has gone.
      await setImmediate();
    }
    return readings;
  }

  /** The embedding of the untuned model, which stays comparable when the analyst is trained again. */
  meaning(text: string): Promise<Float32Array> {
    const tokens = wordsOf(text.slice(0, 1000)).flatMap((word) => this.#tokenizer.encode(word));
    return this.#encoder.meaning(tokens.slice(0, PHRASE_TOKENS));
  }

  async #readPassage(phrases: Phrase[]): Promise<Reading[]> {
    const tokens = phrases.map(({ words }) => words.flatMap((word) => word.tokens));
    const owners = tokens.flatMap(({ length }, owner) => Array<number>(length + 2).fill(owner));
    const outputs = await this.#reader.run({
      states: new Tensor(await this.#encoder.states(tokens, this.#tuning), [owners.length, STATE_WIDTH]),
      owners: new Tensor(BigInt64Array.from(owners, BigInt)),
    });
    const cell = (output: string, row: number, column: number): number =>
      (outputs[output]!.data as Float32Array)[row * outputs[output]!.dims[1]! + column]!;
    const named = <Name extends string>(
      names: readonly Name[],
      valueOf: (column: number) => number,
    ): Record<Name, number> =>
      Object.fromEntries(names.map((name, column) => [name, valueOf(column)])) as Record<Name, number>;

    return phrases.map(({ cue, words }, index) => {
      let token = owners.indexOf(index) + 1;
      return {
        cue,
        words: words.map(({ text, tokens: { length } }) => {
          const rows = Array.from({ length }, () => token++);
          const highest = (column: number): number => Math.max(...rows.map((row) => cell('tags', row, column)));
          return { text, ...named([...PRIVATE_KINDS, 'salience'], highest) };
        }),
        classes: named(['none', ...CLASSES], (column) => cell('kind', index, column)),
        topics: named(TOPICS, (column) => cell('topic', index, column)),
        ...named(['key', 'fixed'], (column) => cell('marks', index, column)),
        links: Float32Array.from({ length: index }, (_, back) => cell('links', index - 1 - back, index)),
      };
    });
  }
}
