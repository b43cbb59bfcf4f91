import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InferenceSession } from 'onnxruntime-node';
import { Batch, FRAMES } from './batch.ts';
import { FILES, type WhisperConfig } from './config.ts';
import { loadTokens, type Tokens } from './tokens.ts';

export interface Whisper {
  config: WhisperConfig;
  tokens: Tokens;
  /** What each window in a batch takes. */
  bytesPerRow: number;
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
  const [encoder, decoder, tokens, configText] = await Promise.all([
    InferenceSession.create(join(folder, FILES.encoder), options),
    InferenceSession.create(join(folder, FILES.decoder), options),
    loadTokens(folder),
    readFile(join(folder, FILES.config), 'utf8'),
  ]);
  const config: WhisperConfig = JSON.parse(configText);
  const bytesPerRow = 2 * config.decoder_layers * FRAMES * config.d_model * Float32Array.BYTES_PER_ELEMENT;
  return { config, tokens, bytesPerRow, createBatch: (capacity) => new Batch({ encoder, decoder, config }, capacity) };
}
