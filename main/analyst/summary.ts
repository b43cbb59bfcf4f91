import { escapeMarkdown } from '../base/markdown.ts';
import type { Cue } from '../transcript/cue.ts';
import { formatTime } from '../transcript/write.ts';
import type { Finding } from './analysis.ts';
import { wordingOf } from './languages.ts';

export interface SummaryLine {
  finding: Finding;
  /** What else the next shift needs to know about it, as it was said. Holds no private details. */
  details: string;
}

const SECTIONS = ['hazards', 'work', 'decisions', 'state'] as const;

export function writeSummary(lines: SummaryLine[], cues: Cue[], language: string): string {
  const wording = wordingOf(language);
  const heading = `# ${wording.title}\n`;
  if (lines.length === 0) return `${heading}\n${cues.length > 0 ? wording.noFindings : wording.noSpeech}\n`;

  function write({ finding, details }: SummaryLine): string {
    const number = finding.cues[0]!;
    const { start } = cues[number - 1]!;
    const place = start === undefined ? `#${number}` : formatTime(start).replace(/^00:|\.\d+$/g, '');
    const title = escapeMarkdown(/[!?…]$/.test(finding.title) ? finding.title : `${finding.title}.`);
    const lead = finding.class === 'info' ? `${finding.resolves ? `${wording.fixed}: ` : ''}${title}` : `**${title}**`;
    return `- ${[lead, escapeMarkdown(details), `([${place}](#cue-${number}))`].filter(Boolean).join(' ')}`;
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
