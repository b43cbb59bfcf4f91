import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { shippedFile } from '../../base/package.ts';
import { Encoder, readTuning, STATE_WIDTH, type Tuning } from '../../models/minilm/encoder.ts';
import { Tokenizer } from '../../models/minilm/tokenizer.ts';
import type { Cue } from '../../transcript/cue.ts';
import { CLASSES, TOPICS } from '../analysis.ts';
import { type Phrase, phrasesOf } from './phrases.ts';
import { type Judgement, type Opinion, PRIVATE_KINDS, type Reading } from './reading.ts';

/** A long transcript is read in passages of this many phrases, each with a margin of its neighbours. */
const PASSAGE = 64;
const MARGIN = 8;

/** Of a longer matter, the judge reads this much of how it starts and as much of how it ends. */
const END_TOKENS = 95;

const SESSION: InferenceSession.SessionOptions = {
  // The products are small, so more threads gain little; and recognition may want the cores, so none spins.
  intraOpNumThreads: Math.min(availableParallelism(), 4),
  extra: { session: { intra_op: { allow_spinning: '0' } } },
  graphOptimizationLevel: 'disabled',
};

/** Adapters for the encoder, and the layers that were trained on top of it with them. */
interface Head {
  tuning: Tuning;
  session: InferenceSession;
}

type Outputs = InferenceSession.ReturnType;

/** MiniLM, and the reader and the judge that we trained on it (see ../training). */
export class Network {
  readonly #tokenizer: Tokenizer;
  readonly #encoder: Encoder;
  readonly #reader: Head;
  readonly #judge: Head;

  private constructor(tokenizer: Tokenizer, encoder: Encoder, reader: Head, judge: Head) {
    this.#tokenizer = tokenizer;
    this.#encoder = encoder;
    this.#reader = reader;
    this.#judge = judge;
  }

  static async load(modelFolder: string, weightsFolder = shippedFile('main/analyst/weights')): Promise<Network> {
    const head = async (name: string): Promise<Head> => ({
      tuning: readTuning(join(weightsFolder, `${name}.safetensors`)),
      session: await InferenceSession.create(join(weightsFolder, `${name}.onnx`), SESSION),
    });
    const encoder = await Encoder.load(modelFolder, SESSION);
    return new Network(new Tokenizer(modelFolder), encoder, await head('reader'), await head('judge'));
  }

  async read(cues: Cue[]): Promise<Reading[]> {
    const phrases = [...phrasesOf(cues, (word) => this.#tokenizer.encode(word))];
    const readings: Reading[] = [];
    while (readings.length < phrases.length) {
      const start = Math.max(readings.length - MARGIN, 0);
      const end = readings.length + PASSAGE + MARGIN;
      const passage = await this.#readPassage(phrases.slice(start, end));
      readings.push(...passage.slice(readings.length - start, end < phrases.length ? -MARGIN : undefined));
    }
    return readings;
  }

  async judge(readings: Reading[]): Promise<Judgement> {
    const tokens = readings.flatMap((reading) => reading.tokens);
    tokens.splice(END_TOKENS, tokens.length - 2 * END_TOKENS);
    const outputs = await this.#run(this.#judge, [tokens]);
    return {
      ...opinionIn(outputs, 0),
      ...named(['fixed', 'returning'], (column) => cell(outputs.marks!, 0, column)),
      meaning: outputs.meaning!.data as Float32Array,
    };
  }

  async #readPassage(phrases: Phrase[]): Promise<Reading[]> {
    const tokens = phrases.map(({ words }) => words.flatMap((word) => word.tokens));
    const owners = tokens.flatMap(({ length }, owner) => Array<number>(length + 2).fill(owner));
    const outputs = await this.#run(this.#reader, tokens, { owners: new Tensor(BigInt64Array.from(owners, BigInt)) });

    return phrases.map(({ cue, words }, index) => {
      let token = owners.indexOf(index) + 1;
      return {
        cue,
        tokens: tokens[index]!,
        words: words.map(({ text, tokens: { length } }) => {
          const rows = Array.from({ length }, () => token++);
          const highest = (column: number): number => Math.max(...rows.map((row) => cell(outputs.tags!, row, column)));
          return { text, ...named([...PRIVATE_KINDS, 'salience'], highest) };
        }),
        ...opinionIn(outputs, index),
        ...named(['key', 'fixed'], (column) => cell(outputs.marks!, index, column)),
        links: Float32Array.from({ length: index }, (_, back) => cell(outputs.links!, index - 1 - back, index)),
      };
    });
  }

  async #run({ tuning, session }: Head, phrases: number[][], inputs: Record<string, Tensor> = {}): Promise<Outputs> {
    // Lets the process notice that its parent has gone.
    await setImmediate();
    const states = await this.#encoder.states(phrases, tuning);
    return session.run({ ...inputs, states: new Tensor(states, [states.length / STATE_WIDTH, STATE_WIDTH]) });
  }
}

function opinionIn(outputs: Outputs, row: number): Omit<Opinion, 'fixed'> {
  return {
    classes: named(['none', ...CLASSES], (column) => cell(outputs.kind!, row, column)),
    topics: named(TOPICS, (column) => cell(outputs.topic!, row, column)),
  };
}

function cell({ data, dims }: Tensor, row: number, column: number): number {
  return (data as Float32Array)[row * dims[1]! + column]!;
}

function named<Name extends string>(names: readonly Name[], valueOf: (column: number) => number): Record<Name, number> {
  return Object.fromEntries(names.map((name, column) => [name, valueOf(column)])) as Record<Name, number>;
}
