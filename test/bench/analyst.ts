// Accuracy on labelled transcripts: node test/bench/analyst.ts FOLDER...
// `train.py --write-sets` writes such folders.
import { createAnalyst } from '../../main/analyst/client.ts';
import { ensureModels } from '../support/models.ts';
import { type Analysed, formatFigures, readCases, scoreFindings, scoreJoins } from './analyst-scoring.ts';

const analyst = createAnalyst({ models: await ensureModels('minilm') });
for (const folder of process.argv.slice(2)) {
  const cases: Analysed[] = [];
  for (const each of readCases(folder)) cases.push({ ...each, analysis: await analyst.analyze(each.transcript) });
  console.log(`${folder}: ${formatFigures({ files: cases.length, ...scoreFindings(cases), ...scoreJoins(cases) })}`);
}
await analyst.close();
