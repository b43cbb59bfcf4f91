import { decodeHTML } from 'entities/decode';
import type { Cue, Transcript } from './cue.ts';
import { hasSpeakerLabels, splitLabel } from './speakers.ts';

const timing = (time: string): RegExp => new RegExp(`^[ \\t\\f]*(${time})[ \\t\\f]*-->[ \\t\\f]*(${time})(?!\\d)`);

/** As the standard has it, and also with the comma that is left when SubRip is converted by hand. */
const WEBVTT_TIMING = timing(String.raw`(?:\d+:)?[0-5]\d:[0-5]\d[.,]\d{3}`);
export const SUBRIP_TIMING = timing(String.raw`(?:\d+:)?\d\d?:\d\d?(?:[.,]\d{1,3})?`);

/** Only real tags, so that "below <5 bar" stays text. The last is SubRip's position mark. */
const TAG = /(<\/?(?:[bciuv]|ruby|rt|lang|font|br)(?:[\s./][^<>]*)?>|<[\d:]+\.\d{3}>|\{\\an\d\})/i;

interface Block {
  start: number;
  end: number;
  lines: string[];
}

/** WebVTT and SubRip, which differ only in their timings, comments and escapes. */
export function parseCaptions(lines: string[], isWebVtt: boolean): Transcript {
  const blocks = findBlocks(lines, isWebVtt);
  const payloads = blocks.map((block) => block.lines.join(' '));
  const labelled = !payloads.some((payload) => /<v[\s.]/i.test(payload)) && hasSpeakerLabels(payloads);
  const decode = isWebVtt ? decodeHTML : String;

  const cues = blocks.map(({ start, end }, index): Cue => {
    const payload = payloads[index]!;
    const label = labelled ? splitLabel(payload) : undefined;
    return {
      start,
      end,
      ...(label && { speaker: decode(label.speaker) }),
      ...readMarkup(label?.text ?? payload, decode),
    };
  });
  const language = isWebVtt ? headerLanguage(lines) : undefined;
  return language ? { language, cues } : { cues };
}

function findBlocks(lines: string[], isWebVtt: boolean): Block[] {
  const blocks: Block[] = [];
  const pattern = isWebVtt ? WEBVTT_TIMING : SUBRIP_TIMING;
  const isBlank = (index: number): boolean => !lines[index]?.trim();
  const isTiming = (index: number): boolean => (isWebVtt ? /-->/ : /^\s*\d[\d:.,]*\s*-->/).test(lines[index] ?? '');
  const isIdentifier = (index: number): boolean =>
    isWebVtt
      ? isBlank(index - 1) && isTiming(index + 1)
      : /^\s*\d+\s*$/.test(lines[index]!) && !isTiming(index - 1) && isTiming(index + (isBlank(index + 1) ? 2 : 1));

  // A blank line alone does not end a cue: words after a stray one are kept.
  let open: Block | undefined;
  lines.forEach((line, index) => {
    if (isTiming(index)) {
      const times = pattern.exec(line);
      open = times ? { start: parseTime(times[1]!), end: parseTime(times[2]!), lines: [] } : undefined;
      if (open) blocks.push(open);
    } else if (isWebVtt && isBlank(index - 1) && /^\s*(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)/.test(line)) {
      open = undefined;
    } else if (!isBlank(index) && !isIdentifier(index)) {
      open?.lines.push(line.trim());
    }
  });
  return blocks;
}

function parseTime(time: string): number {
  const seconds = time.split(':').reduce((sum, part) => sum * 60 + Number(part.replace(',', '.')), 0);
  return Math.round(seconds * 1000) / 1000;
}

function headerLanguage(lines: string[]): string | undefined {
  for (const line of lines) {
    if (line.includes('-->')) break;
    const language = /^\s*Language:\s*([a-z]{2,3})(?:[-_]\w+)*\s*$/i.exec(line)?.[1];
    if (language) return language.toLowerCase();
  }
  return undefined;
}

function readMarkup(payload: string, decode: (text: string) => string): Pick<Cue, 'speaker' | 'text' | 'unsure'> {
  const words = [''];
  const unsure = new Set<number>();
  let speaker: string | undefined;
  let insideUnsure = false;

  payload.split(TAG).forEach((part, index) => {
    const isTag = index % 2 === 1;
    if (isTag) {
      if (/^<\/?c/i.test(part)) insideUnsure = /\.unsure[.>]/.test(part);
      speaker ||= decode(/^<v\S*\s(.*)>$/is.exec(part)?.[1] ?? '')
        .replace(/\s+/g, ' ')
        .trim();
      if (!/^<br/i.test(part)) return;
    }
    (isTag ? ' ' : decode(part)).split(/\s+/).forEach((piece, position) => {
      if (position > 0 && words.at(-1)) words.push('');
      words[words.length - 1] += piece;
      if (piece && insideUnsure) unsure.add(words.length - 1);
    });
  });
  return {
    ...(speaker && { speaker }),
    text: words.join(' ').trimEnd(),
    ...(unsure.size > 0 && { unsure: [...unsure] }),
  };
}
