import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ByteLevelDecoder } from '@huggingface/tokenizers';
import { InferenceSession } from 'onnxruntime-node';
import { Batch } from './batch.ts';
import { FILES, HEARD_FRAMES, type WhisperConfig } from './config.ts';

export interface Whisper {
  config: WhisperConfig;
  /** What each window in a batch takes. */
  bytesPerRow: number;
  textOf(tokens: number[]): string;
  /** Room for so many windows at a time. Memory is taken only as it is filled. */
  createBatch(capacity: number): Batch;
}

export async function loadWhisper(folder: string, threads: number): Promise<Whisper> {
  const options: InferenceSession.SessionOptions = {
    intraOpNumThreads: threads,
    // The graphs are written as they should run.
    graphOptimizationLevel: 'disabled',
    // Sizes change from run to run, so remembered layouts would only pile up.
    enableMemPattern: false,
    // The two sessions take turns, and the idle one's threads must not hold a core.
    extra: { session: { force_spinning_stop: '1' } },
  };
  const read = async <T>(name: string): Promise<T> => JSON.parse(await readFile(join(folder, name), 'utf8'));
  const [encoder, decoder, config, pieces] = await Promise.all([
    InferenceSession.create(join(folder, FILES.encoder), options),
    InferenceSession.create(join(folder, FILES.decoder), options),
    read<WhisperConfig>(FILES.config),
    read<string[]>(FILES.pieces),
  ]);
  const bytes = new ByteLevelDecoder({ type: 'ByteLevel' });
  // A byte for each key and value of the sound, and about as much again for those of the text.
  const bytesPerRow = 4 * config.decoder_layers * HEARD_FRAMES * config.d_model;
  return {
    config,
    bytesPerRow,
    textOf: (tokens) => bytes.decode(tokens.map((token) => pieces[token]!)),
    createBatch: (capacity) => new Batch({ encoder, decoder, config }, capacity),
  };
}
