// Accuracy on labelled transcripts: node test/bench/analyst.ts [--evidence] FOLDER...
// `train.py sets` writes such folders. `--evidence` prints what the rule that joins matters is fitted to.
import { parseArgs } from 'node:util';
import { createAnalyst } from '../../main/analyst/client.ts';
import { compare } from '../../main/analyst/matter.ts';
import { ensureModels } from '../support/models.ts';
import { type Analysed, formatFigures, joinChoices, readCases, scoreFindings, scoreJoins } from './analyst-scoring.ts';

const { values, positionals } = parseArgs({ options: { evidence: { type: 'boolean' } }, allowPositionals: true });
const analyst = createAnalyst({ models: await ensureModels('minilm') });
for (const folder of positionals) {
  const cases: Analysed[] = [];
  for (const each of readCases(folder)) cases.push({ ...each, analysis: await analyst.analyze(each.transcript) });
  if (values.evidence) {
    for (const { finding, items, isSame } of joinChoices(cases))
      console.log(JSON.stringify(items.map((item, index) => [compare(finding, item), isSame[index]])));
  } else {
    console.log(`${folder}: ${formatFigures({ files: cases.length, ...scoreFindings(cases), ...scoreJoins(cases) })}`);
  }
}
await analyst.close();
