import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Analysis, Finding } from '../../main/analyst/analysis.ts';
import { sum } from '../../main/analyst/built-in/reading.ts';
import { sameMatter } from '../../main/analyst/matter.ts';
import type { Transcript } from '../../main/transcript/cue.ts';
import { parseTranscript } from '../../main/transcript/read.ts';

interface Label {
  class: string;
  topic: string;
  cues: number[];
  matter?: string | null;
  fixed?: boolean;
}

export interface Case {
  file: string;
  transcript: Transcript;
  site: string;
  findings: Label[];
  private: string[];
}

export type Analysed = Case & { analysis: Analysis };

/** Each NAME.vtt of a folder, with the labels in NAME.json. */
export function readCases(folder: string): Case[] {
  return globSync(join(folder, '*.vtt'))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((file) => ({
      file,
      transcript: parseTranscript(readFileSync(file, 'utf8')),
      ...JSON.parse(readFileSync(file.replace(/vtt$/, 'json'), 'utf8')),
    }));
}

const isOpen = (finding: Label) => finding.class !== 'info';
const shared = (one: Label, other: Label) => one.cues.filter((cue) => other.cues.includes(cue)).length;

/** A finding stands for the label that holds at least half of its cues. */
export function labelOf(finding: Finding, labels: Label[]) {
  const [label] = labels.toSorted((one, other) => shared(finding, other) - shared(finding, one));
  return label && 2 * shared(finding, label) >= finding.cues.length ? label : undefined;
}

/** Only open findings count, and each label is matched once, so a split, a merge and a flood all cost. */
export function scoreFindings(cases: Analysed[]) {
  const pairs: [Finding, Label][] = [];
  for (const { analysis, findings } of cases) {
    const free = findings.filter(isOpen);
    for (const finding of analysis.findings.filter(isOpen)) {
      const label = labelOf(finding, free);
      if (label) pairs.push([finding, free.splice(free.indexOf(label), 1)[0]!]);
    }
  }
  const labels = cases.flatMap(({ findings }) => findings.filter(isOpen));
  const hazards = (list: Label[]) => list.filter(({ topic }) => topic === 'safety').length;
  const mean = (valueOf: (finding: Finding, label: Label) => number | boolean) =>
    sum(pairs, (pair) => Number(valueOf(...pair))) / pairs.length;
  const leaks = (textOf: (analysis: Analysis) => string) =>
    sum(cases, (each) => each.private.filter((detail) => textOf(each.analysis).includes(detail)).length);
  return {
    labels: labels.length,
    recall: pairs.length / labels.length,
    precision: pairs.length / sum(cases, ({ analysis }) => analysis.findings.filter(isOpen).length),
    safetyRecall: hazards(pairs.map(([, label]) => label)) / hazards(labels),
    classAgreement: mean((finding, label) => finding.class === label.class),
    topicAgreement: mean((finding, label) => finding.topic === label.topic),
    cuesCovered: mean((finding, label) => shared(finding, label) / label.cues.length),
    privateDetails: sum(cases, (each) => each.private.length),
    inSummaries: leaks(({ summary }) => summary),
    inMaskedQuotes: leaks(({ findings }) => findings.map(({ maskedQuote }) => maskedQuote).join('\n')),
  };
}

/** Follows each site from shift to shift as the engine does: open findings and fixes are offered the open items. */
export function* joinChoices(cases: Analysed[]) {
  for (const shifts of Map.groupBy(cases, ({ site, analysis }) => `${analysis.language} ${site}`).values()) {
    let items: (Finding & { matter?: string | null })[] = [];
    for (const { analysis, findings } of shifts) {
      const current = analysis.findings
        .filter((finding) => isOpen(finding) || finding.resolves)
        // A fix that is labelled with no matter leaves open which item it closes.
        .filter((finding) => !labelOf(finding, findings)?.fixed || labelOf(finding, findings)?.matter)
        .map((finding) => ({ ...finding, matter: labelOf(finding, findings)?.matter }));
      for (const finding of current)
        yield { finding, items, isSame: items.map(({ matter }) => !!matter && matter === finding.matter) };
      items = [...items, ...current.filter(isOpen)];
    }
  }
}

/** A repeat is joined, or else may be offered to the reviewer as a possible match. A fix proposes closing. */
export function scoreJoins(cases: Analysed[]) {
  const outcomes = [...joinChoices(cases)].map(({ finding, items, isSame }) => {
    const [likely, possible] = (['likely', 'possible'] as const).map(
      (certainty) => isSame[sameMatter(finding, items, certainty) ?? -1],
    );
    return { isFix: !isOpen(finding), recurs: isSame.includes(true), likely, offer: possible };
  });
  const [reports, fixes] = [outcomes.filter(({ isFix }) => !isFix), outcomes.filter(({ isFix }) => isFix)];
  const unjoined = reports.filter(({ likely }) => likely === undefined);
  const count = (list: typeof outcomes, key: 'recurs' | 'likely' | 'offer', value: boolean) =>
    list.filter((outcome) => outcome[key] === value).length;
  return {
    repeats: count(reports, 'recurs', true),
    joined: count(reports, 'likely', true),
    wronglyJoined: count(reports, 'likely', false),
    offered: count(unjoined, 'offer', true),
    wronglyOffered: count(unjoined, 'offer', false),
    fixes: count(fixes, 'recurs', true),
    closed: count(fixes, 'likely', true),
    wronglyClosed: count(fixes, 'likely', false),
  };
}

export function formatFigures(figures: Record<string, number>): string {
  return Object.entries(figures)
    .map(([name, value]) => `${name} ${Number.isInteger(value) ? value : value.toFixed(3)}`)
    .join(', ');
}
