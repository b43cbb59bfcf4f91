import type { Speex } from '@echogarden/speex-resampler-wasm/simd';
import { SAMPLE_RATE } from '../../models/whisper/config.ts';

/** On Speex's scale of 0 to 10: a stop band of about 80 dB, with nine tenths of the band kept. */
const QUALITY = 3;
const BLOCK = 16_384;

export interface MonoChunk {
  samples: Float32Array;
  sampleRate: number;
}

/** To 16 kHz, with no delay. The rate may change on the way, as it does in joined MP3 files. */
export async function* resample(chunks: AsyncIterable<MonoChunk>): AsyncIterable<Float32Array> {
  let speex: Speex | undefined;
  let resampler: Resampler | undefined;
  for await (const { samples, sampleRate } of chunks) {
    if (sampleRate !== (resampler?.rate ?? SAMPLE_RATE)) {
      if (resampler) yield* resampler.finish();
      // An instance of its own, so that its memory goes with it.
      speex ??= await (await import('@echogarden/speex-resampler-wasm/simd')).default();
      resampler = new Resampler(speex, sampleRate);
    }
    yield* resampler?.process(samples) ?? [samples];
  }
  if (resampler) yield* resampler.finish();
}

class Resampler {
  readonly rate: number;
  readonly #speex: Speex;
  readonly #state: number;
  /** Room for a block of input, a block of output and their two counts. */
  readonly #memory: number;

  constructor(speex: Speex, rate: number) {
    this.rate = rate;
    this.#speex = speex;
    this.#memory = speex._malloc((2 * BLOCK + 2) * 4);
    this.#state = speex._speex_resampler_init(1, rate, SAMPLE_RATE, QUALITY, 0);
    speex._speex_resampler_skip_zeros(this.#state);
  }

  *process(samples: Float32Array): Iterable<Float32Array> {
    const speex = this.#speex;
    const input = this.#memory / 4;
    const [output, inputCount, outputCount] = [input + BLOCK, input + 2 * BLOCK, input + 2 * BLOCK + 1];
    for (let taken = 0; taken < samples.length;) {
      const block = samples.subarray(taken, taken + BLOCK);
      speex.HEAPF32.set(block, input);
      speex.HEAPU32.set([block.length, BLOCK], inputCount);
      speex._speex_resampler_process_float(this.#state, 0, input * 4, inputCount * 4, output * 4, outputCount * 4);
      taken += speex.HEAPU32[inputCount]!;
      yield speex.HEAPF32.slice(output, output + speex.HEAPU32[outputCount]!);
    }
  }

  finish(): Iterable<Float32Array> {
    return this.process(new Float32Array(this.#speex._speex_resampler_get_input_latency(this.#state)));
  }
}
