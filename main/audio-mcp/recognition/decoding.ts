import { SLOTS, type Batch, type Input, type Row } from '../../models/whisper/batch.ts';
import type { Whisper } from '../../models/whisper/whisper.ts';
import { advance, startBeam, type Hypothesis, type Rules, type WrittenToken } from './beam.ts';
import type { Vocabulary } from './vocabulary.ts';

interface Settings {
  whisper: Whisper;
  vocabulary: Vocabulary;
  signal?: AbortSignal;
}

/** Writes out every row of the batch in the language given for it, and leaves the batch empty. */
export async function decode(
  batch: Batch,
  languages: Map<Row, string>,
  { whisper, vocabulary, signal }: Settings,
): Promise<Map<Row, WrittenToken[]>> {
  const { config } = whisper;
  const texts = new Map<Row, WrittenToken[]>();
  const beams = new Map<Row, Hypothesis[]>();
  const rules: Rules = {
    endToken: config.eos_token_id,
    follow: (from, token) =>
      vocabulary.empty
        ? { bonus: 0 }
        : vocabulary.follow(from, token === config.eos_token_id ? '' : whisper.textOf([token])),
  };
  let inputs: Input[] = [];
  for (const [row, language] of languages) {
    const opening = [
      config.decoder_start_token_id,
      config.lang_to_id[`<|${language}|>`]!,
      config.task_to_id.transcribe,
      config.no_timestamps_token_id,
    ];
    opening.forEach((token, index) => inputs.push({ row, token, after: index ? inputs.at(-1) : undefined }));
    beams.set(row, startBeam(inputs.at(-1)!));
  }
  const open = (): Input[] => [...beams.values()].flat().flatMap(({ input }) => input ?? []);

  while (beams.size) {
    signal?.throwIfAborted();
    const wanted = open();
    const predictions = new Map(
      (await batch.step(inputs, wanted)).map((prediction, index) => [wanted[index]!, prediction]),
    );
    for (const [row, before] of beams) {
      const beam = advance(before, predictions, rules);
      const { input, text } = beam[0]!;
      if (input && text.length < config.max_target_positions / 2 && row.slots.size + beam.length <= SLOTS) {
        beams.set(row, beam);
      } else {
        texts.set(row, text);
        beams.delete(row);
        batch.remove(row);
      }
    }
    inputs = open();
  }
  return texts;
}
