import { escapeMarkdown } from '../base/markdown.ts';
import type { Cue, Transcript } from './cue.ts';
import { formatTime, writeSrt, writeText, writeWebVtt } from './write.ts';

/** By file name extension. */
export const EXPORT_FORMATS = ['vtt', 'srt', 'txt', 'md'] as const;

export function exportTranscript(
  transcript: Transcript,
  format: (typeof EXPORT_FORMATS)[number],
  title: string,
): string {
  if (format === 'md') return `${[`# ${escapeMarkdown(title)}`, ...transcript.cues.map(paragraph)].join('\n\n')}\n`;
  return { vtt: writeWebVtt, srt: writeSrt, txt: writeText }[format](transcript);
}

function paragraph({ start, speaker, text }: Cue): string {
  const time = start !== undefined && `\`${formatTime(start).slice(0, -4)}\``;
  return [time, speaker && `**${escapeMarkdown(speaker)}:**`, escapeMarkdown(text)].filter(Boolean).join(' ');
}
