import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Graph } from '../graph/graph.ts';
import { Safetensors } from '../graph/safetensors.ts';
import { Checkpoint } from './checkpoint.ts';
import { FILES, type WhisperConfig } from './config.ts';
import { buildDecoder } from './decoder-graph.ts';
import { buildEncoder } from './encoder-graph.ts';

/** Turns the publisher's files into everything that recognition loads. Blocks its thread for some seconds. */
export async function convertWhisper(sourceFolder: string, targetFolder: string): Promise<void> {
  const read = async <T>(name: string): Promise<T> => JSON.parse(await readFile(join(sourceFolder, name), 'utf8'));
  const write = (name: string, data: unknown): Promise<void> =>
    writeFile(join(targetFolder, name), JSON.stringify(data));
  const config = { ...(await read<object>('config.json')), ...(await read<WhisperConfig>('generation_config.json')) };
  const tokenizer = await read<{ model: { vocab: Record<string, number> } }>('tokenizer.json');
  const pieces: string[] = [];
  for (const [piece, token] of Object.entries(tokenizer.model.vocab)) pieces[token] = piece;

  await mkdir(targetFolder, { recursive: true });
  await write(FILES.config, config);
  await write(FILES.pieces, pieces);
  const weights = new Safetensors(join(sourceFolder, 'model.safetensors'));
  try {
    for (const [name, build] of [
      [FILES.encoder, buildEncoder],
      [FILES.decoder, buildDecoder],
    ] as const) {
      const graph = new Graph(join(targetFolder, name));
      build(graph, new Checkpoint(graph, weights), config);
      graph.save();
    }
  } finally {
    weights.close();
  }
}
