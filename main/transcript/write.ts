import type { Cue, Transcript } from './cue.ts';
import { hasSpeakerLabels } from './speakers.ts';

/** `01:02:03.456` */
export function formatTime(seconds: number): string {
  const milliseconds = Math.max(0, Math.round(seconds * 1000));
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0');
  return hours + new Date(milliseconds % 3_600_000).toISOString().slice(13, 23);
}

export function writeWebVtt({ language, cues }: Transcript): string {
  let payloads = cues.map(markUp);
  // In a very short transcript, "Warning: hot oil" would be read back as a speaker and what they said.
  if (hasSpeakerLabels(payloads)) payloads = payloads.map((payload) => payload.replace(/[:\]]/, escapeCharacter));
  const blocks = cues.map((cue, index) => `${index + 1}\n${timing(cue)}\n${payloads[index]}\n`);
  return [language ? `WEBVTT\nLanguage: ${oneLine(language)}\n` : 'WEBVTT\n', ...blocks].join('\n');
}

export function writeSrt({ cues }: Transcript): string {
  return cues.map((cue, index) => `${index + 1}\n${timing(cue).replaceAll('.', ',')}\n${labelled(cue)}\n`).join('\n');
}

/** One cue a line. */
export function writeText({ cues }: Transcript): string {
  return cues.map((cue) => `${labelled(cue)}\n`).join('');
}

function timing({ start = 0, end = start }: Cue): string {
  return `${formatTime(start)} --> ${formatTime(end)}`;
}

function labelled({ speaker, text }: Cue): string {
  return oneLine(speaker ? `${speaker}: ${text}` : text);
}

function markUp({ speaker, text, unsure }: Cue): string {
  const marked = new Set(unsure);
  const words = text
    .split(' ')
    .map((word, index) => (marked.has(index) ? `<c.unsure>${escape(word)}</c>` : escape(word)));
  return (speaker ? `<v ${escape(speaker)}>` : '') + words.join(' ');
}

const NAMED_ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function escape(text: string): string {
  return oneLine(text).replace(/[&<>]|\{(?=\\)/g, escapeCharacter);
}

function escapeCharacter(character: string): string {
  return NAMED_ESCAPES[character] ?? `&#${character.charCodeAt(0)};`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
