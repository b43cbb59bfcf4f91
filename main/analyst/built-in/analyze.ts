import type { Cue, Transcript } from '../../transcript/cue.ts';
import type { Analysis, Finding, Proposal } from '../analysis.ts';
import { wordingOf } from '../languages.ts';
import { type SummaryLine, writeSummary } from '../summary.ts';
import { adopt } from './adopt.ts';
import { lineOf } from './summary-line.ts';
import { findMatters, type Matter } from './grouping.ts';
import { languageOf } from './language.ts';
import type { Network } from './network.ts';
import { markPrivate, maskedText, textOf } from './privacy.ts';
import type { Reading } from './reading.ts';
import { writeSignature } from './signature.ts';
import { asTitle, titleWords } from './titles.ts';

/** With `proposals`, a language model has chosen the findings, and they only need quoting and masking. */
export async function analyze(network: Network, transcript: Transcript, proposals?: Proposal[]): Promise<Analysis> {
  const language = await languageOf(transcript);
  const readings = await readPrivately(network, transcript.cues);
  const lines: SummaryLine[] = [];
  const matters = proposals ? await adopt(network, proposals, readings) : findMatters(readings);
  for (const matter of matters) lines.push(await describe(network, matter, language));
  return {
    language,
    summary: writeSummary(lines, transcript.cues, language),
    findings: lines.map(({ finding }) => finding),
  };
}

/** Lines keep their places; spaces within a line are evened out. */
export async function mask(network: Network, text: string): Promise<string> {
  const cues = text.split(/\r?\n/).map((line) => ({ text: line }));
  const wording = wordingOf(await languageOf({ cues }));
  const lines = Map.groupBy(await readPrivately(network, cues), ({ cue }) => cue);
  return cues
    .map((_, index) => maskedText(lines.get(index + 1)?.flatMap(({ words }) => words) ?? [], wording))
    .join('\n');
}

async function readPrivately(network: Network, cues: Cue[]): Promise<Reading[]> {
  const readings = await network.read(cues);
  markPrivate(readings, [...new Set(cues.flatMap(({ speaker }) => speaker ?? []))]);
  return readings;
}

async function describe(network: Network, matter: Matter, language: string): Promise<SummaryLine> {
  const { readings, title = titleWords(readings), ...judgement } = matter;
  const wording = wordingOf(language);
  const words = readings.flatMap((reading) => reading.words);
  const shared = words.filter((word) => !word.private);
  const finding: Finding = {
    ...judgement,
    title: asTitle(maskedText(title, wording)),
    quote: textOf(words),
    maskedQuote: maskedText(words, wording),
    cues: [...new Set(readings.map(({ cue }) => cue))],
    signature: writeSignature(shared, await network.meaning(textOf(shared))),
  };
  return { finding, ...lineOf(readings, title, wording) };
}
