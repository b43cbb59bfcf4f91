// Cold start and throughput: node test/bench/analyst-speed.ts [KIBIBYTES...]
import { globSync, readFileSync } from 'node:fs';
import { createAnalyst } from '../../main/analyst/client.ts';
import { shippedFile } from '../../main/base/package.ts';
import { ensureModels } from '../support/models.ts';

const lines = globSync(shippedFile('main/analyst/training/handovers/en-*.txt'))
  .flatMap((file) => readFileSync(file, 'utf8').match(/(?<=^[-\d*]+ \w: ).*/gm) ?? [])
  .map((line) => line.replace(/\{\w+:|\}/g, ''));

async function time(label: string, kibibytes: number) {
  const cues = [];
  for (let bytes = 0; bytes < kibibytes * 1024; bytes += cues.at(-1)!.text.length + 1) {
    cues.push({ text: lines[cues.length % lines.length]! });
  }
  const started = performance.now();
  const { findings } = await analyst.analyze({ language: 'en', cues });
  const seconds = ((performance.now() - started) / 1000).toFixed(2);
  console.log(`${label}, ${kibibytes} KiB of words: ${seconds} s, ${cues.length} cues, ${findings.length} findings`);
}

const analyst = createAnalyst({ models: await ensureModels('minilm') });
await time('cold', 0.5);
// Ten minutes of speech are about 1,600 words, or 9 KiB.
for (const size of process.argv.length > 2 ? process.argv.slice(2) : [9, 90]) await time('loaded', Number(size));
await analyst.close();
