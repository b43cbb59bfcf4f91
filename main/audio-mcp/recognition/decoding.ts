import type { Batch, Prediction } from '../../models/whisper/batch.ts';
import type { WhisperConfig } from '../../models/whisper/config.ts';

export interface WrittenToken {
  token: number;
  logProbability: number;
  alignment: Float32Array;
}

/** The longest run of tokens whose repetition counts as a loop. */
const LONGEST_LOOP = 40;

/** Writes out every row of the batch, in the language given for it, taking the likeliest token at each step. */
export async function decode(
  batch: Batch,
  config: WhisperConfig,
  languages: string[],
  signal?: AbortSignal,
): Promise<WrittenToken[][]> {
  const texts = languages.map((): WrittenToken[] => []);
  const rows = [...texts];
  let next = languages.map((language) => [
    config.decoder_start_token_id,
    config.lang_to_id[`<|${language}|>`]!,
    config.task_to_id.transcribe,
    config.no_timestamps_token_id,
  ]);
  while (rows.length) {
    signal?.throwIfAborted();
    const predictions = await batch.step(next);
    for (let row = rows.length - 1; row >= 0; row--) {
      const text = rows[row]!;
      const written = choose(predictions[row]!);
      const ended = written.token === config.eos_token_id;
      if (!ended) text.push(written);
      const repeated = loopLength(text.map(({ token }) => token));
      text.length -= repeated;
      if (ended || repeated || text.length >= config.max_target_positions / 2) {
        batch.remove(row);
        rows[row] = rows.at(-1)!;
        rows.pop();
      }
    }
    next = rows.map((text) => [text.at(-1)!.token]);
  }
  return texts;
}

function choose({ candidates, logProbabilities, alignment }: Prediction): WrittenToken {
  return { token: candidates[0]!, logProbability: logProbabilities[0]!, alignment };
}

/** How many tokens at the end only repeat what came before them, more often than people do. Mostly none. */
export function loopLength(tokens: number[]): number {
  for (let period = 1; period <= LONGEST_LOOP; period++) {
    const length = period * Math.max(2, Math.ceil(12 / period));
    const start = tokens.length - length;
    if (start >= period && tokens.slice(start).every((token, index) => token === tokens[start + index - period]))
      return length;
  }
  return 0;
}
