// node test/bench/speech.ts FOLDER [--model NAME] [--cores N] [--live] [--vocabulary FILE]
// Speed and word errors on each NAME.wav in the folder, against the words in NAME.txt. A vocabulary has a term a line.
// With --live the sound is given in real time, so only the word errors mean anything.
import '../../main/base/package.ts';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadRecognizer } from '../../main/audio-mcp/recognition/recognizer.ts';
import { editDistance } from '../../main/audio-mcp/recognition/respelling.ts';
import { DEFAULT_SPEECH_MODEL, type SpeechModelName } from '../../main/models/catalog.ts';
import { ensureModels } from '../support/models.ts';
import { paced, readSound, streamSound } from '../support/sound.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: DEFAULT_SPEECH_MODEL },
    cores: { type: 'string' },
    live: { type: 'boolean' },
    vocabulary: { type: 'string' },
  },
});
const files = globSync(join(positionals[0] ?? '.', '*.wav')).sort();
if (!files.length) throw new Error('Name a folder that holds NAME.wav and NAME.txt files.');

/** Case and punctuation do not count. Spelling does: "4" for "four" is an error. */
const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{N}]+/gu) ?? [];

function report(name: string, { audio, seconds, words, errors }: typeof total) {
  const accuracy = words ? `WER ${((100 * errors) / words).toFixed(1)}% of ${words} words` : `${errors} invented words`;
  console.log(`${name.padEnd(20)}${(audio / seconds).toFixed(1).padStart(6)}x real time  ${accuracy}`);
}

const model = values.model as SpeechModelName;
const folder = (await ensureModels(model)).folderOf(model);
const vocabulary = values.vocabulary ? readFileSync(values.vocabulary, 'utf8').split('\n') : [];
let started = performance.now();
const recognizer = await loadRecognizer(folder, values.cores ? Number(values.cores) : undefined);
console.log(`${model} loaded in ${Math.round(performance.now() - started)} ms`);

const total = { audio: 0, seconds: 0, words: 0, errors: 0 };
for (const file of files) {
  const sound = values.live ? paced(await readSound(file), 1) : streamSound(file);
  started = performance.now();
  const steps = await Array.fromAsync(recognizer.recognize(sound, { live: values.live, vocabulary }));
  const seconds = (performance.now() - started) / 1000;
  const said = wordsOf(readFileSync(file.replace(/wav$/, 'txt'), 'utf8'));
  const heard = steps.flatMap((step) => step.cues).flatMap((cue) => wordsOf(cue.text));
  const result = { audio: steps.at(-1)!.doneSeconds, seconds, words: said.length, errors: editDistance(said, heard) };
  for (const key of Object.keys(total)) total[key] += result[key];
  report(basename(file, '.wav'), result);
}
report('all', total);
console.log(`peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
