import type { Cue, Transcript } from '../../transcript/cue.ts';
import { sentences } from '../../transcript/sentences.ts';
import type { Analysis, Finding, Proposal } from '../analysis.ts';
import { wordingOf } from '../languages.ts';
import { type SummaryLine, writeSummary } from '../summary.ts';
import { adopt } from './adopt.ts';
import { lineOf } from './summary-line.ts';
import { languageOf } from './language.ts';
import { findMatters, type Matter } from './matters.ts';
import type { Network } from './network.ts';
import { markPrivate, maskedText, textOf } from './privacy.ts';
import type { Reading } from './reading.ts';
import { writeSignature } from './signature.ts';
import { asTitle, titleWords } from './titles.ts';

/** With `proposals`, a language model has chosen the findings, and they only need quoting and masking. */
export async function analyze(network: Network, transcript: Transcript, proposals?: Proposal[]): Promise<Analysis> {
  const language = await languageOf(transcript);
  const readings = await readPrivately(network, transcript.cues);
  const matters = await (proposals ? adopt(network, proposals, readings) : findMatters(network, readings));
  const lines = matters.map((matter) => describe(matter, language));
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

/** The signature of a passage that is known to be about one matter. */
export async function sign(network: Network, text: string): Promise<string> {
  const cues = sentences(text).map((sentence) => ({ text: sentence }));
  const readings = await readPrivately(network, cues);
  return writeSignature(readings, await network.judge(readings));
}

async function readPrivately(network: Network, cues: Cue[]): Promise<Reading[]> {
  const readings = await network.read(cues);
  markPrivate(readings, [...new Set(cues.flatMap(({ speaker }) => speaker ?? []))]);
  return readings;
}

function describe(matter: Matter, language: string): SummaryLine {
  const { readings, judgement, title = titleWords(readings), ...decided } = matter;
  const wording = wordingOf(language);
  const words = readings.flatMap((reading) => reading.words);
  const finding: Finding = {
    ...decided,
    title: asTitle(maskedText(title, wording)),
    quote: textOf(words),
    maskedQuote: maskedText(words, wording),
    cues: [...new Set(readings.map(({ cue }) => cue))],
    signature: writeSignature(readings, judgement),
  };
  return { finding, ...lineOf(readings, title, wording) };
}
