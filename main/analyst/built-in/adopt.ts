import type { Proposal } from '../analysis.ts';
import { group } from './grouping.ts';
import { decide, type Matter } from './matters.ts';
import type { Network } from './network.ts';
import { figuresIn } from './numbers.ts';
import { bare, markPrivate, textOf } from './privacy.ts';
import type { Reading, Word } from './reading.ts';

/** A language model's findings, and any open hazard that it passed over in silence. */
export async function adopt(network: Network, proposals: Proposal[], readings: Reading[]): Promise<Matter[]> {
  const byCue = Map.groupBy(readings, ({ cue }) => cue);
  const titles = await network.read(proposals.map(({ title }) => ({ text: title })));
  const spokenNames = readings.flatMap(({ words }) => words.filter((word) => word.private === 'name'));
  markPrivate(
    titles,
    spokenNames.map(({ text }) => text),
  );
  const titleByProposal = Map.groupBy(titles, ({ cue }) => cue - 1);

  const adopted: Matter[] = [];
  for (const [index, { cues, ...proposal }] of proposals.entries()) {
    const quoted = cues.flatMap((cue) => byCue.get(cue) ?? []);
    if (quoted.length === 0) continue;
    const title = titleByProposal.get(index)?.flatMap(({ words }) => words) ?? [];
    adopted.push({
      ...proposal,
      readings: quoted,
      judgement: await network.judge(quoted),
      title: vetted(
        title,
        quoted.flatMap(({ words }) => words),
      ),
    });
  }
  const mentioned = new Set(proposals.flatMap(({ cues }) => cues));
  for (const phrases of group(readings)) {
    if (phrases.some(({ cue }) => mentioned.has(cue))) continue;
    const passedOver = decide(phrases, await network.judge(phrases));
    if (passedOver.topic === 'safety' && passedOver.class !== 'info') adopted.push(passedOver);
  }
  return adopted.sort((one, other) => one.readings[0]!.cue - other.readings[0]!.cue);
}

/** What is private in the quote is private in the title. A title with a figure that nobody said is not used. */
function vetted(title: Word[], quote: Word[]): Word[] | undefined {
  const said = new Set(figuresIn(textOf(quote)));
  if (title.length === 0 || figuresIn(textOf(title)).some((figure) => !said.has(figure))) return undefined;
  const kinds = new Map(quote.map((word) => [bare(word.text), word.private]));
  return title.map((word) => ({ ...word, private: word.private ?? kinds.get(bare(word.text)) }));
}
