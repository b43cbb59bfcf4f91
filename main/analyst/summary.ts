import { escapeMarkdown } from '../base/markdown.ts';
import type { Cue } from '../transcript/cue.ts';
import { formatTime } from '../transcript/write.ts';
import type { Finding } from './analysis.ts';
import { wordingOf } from './languages.ts';

export interface SummaryLine {
  finding: Finding;
  /** The line's text in three parts, with no private details. An open finding's headline is set in bold. */
  before: string;
  headline: string;
  after: string;
}

const SECTIONS = ['hazards', 'work', 'decisions', 'state'] as const;

export function writeSummary(lines: SummaryLine[], cues: Cue[], language: string): string {
  const wording = wordingOf(language);
  const heading = `# ${wording.title}\n`;
  if (lines.length === 0) return `${heading}\n${cues.length > 0 ? wording.noFindings : wording.noSpeech}\n`;

  function write({ finding, before, headline, after }: SummaryLine): string {
    const number = finding.cues[0]!;
    const { start } = cues[number - 1]!;
    const place = start === undefined ? `#${number}` : formatTime(start).replace(/^00:|\.\d+$/g, '');
    const stress = finding.class === 'info' ? '' : '**';
    const parts = [
      finding.resolves && `${wording.fixed}:`,
      escapeMarkdown(before),
      `${stress}${escapeMarkdown(headline)}${stress}`,
      escapeMarkdown(after),
      `([${place}](#cue-${number}))`,
    ];
    return `- ${parts.filter(Boolean).join(' ')}`;
  }

  const bySection = Object.groupBy(lines, ({ finding }) => sectionOf(finding));
  const sections = SECTIONS.flatMap((section) => {
    const body = bySection[section]?.map(write).join('\n') ?? (section === 'hazards' ? wording.noHazards : '');
    return body ? `## ${wording[section]}\n\n${body}\n` : [];
  });
  return [heading, ...sections].join('\n');
}

function sectionOf(finding: Finding): (typeof SECTIONS)[number] {
  if (finding.class === 'info') return 'state';
  if (finding.topic === 'safety') return 'hazards';
  return finding.class === 'action' ? 'work' : 'decisions';
}
