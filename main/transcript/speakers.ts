const WORD = String.raw`\p{L}[\p{L}\p{M}.'’-]{0,30}`;

/** "Anna", "van der Berg, Jo (Nord)", "Speaker 2", "SPEAKER_00". Not "Line 3", which is what a sentence is about. */
export const NAME = String.raw`(?:[Ss]peaker|SPEAKER|Sprecher(?:in)?|Channel)[ _]?\d{1,3}|${WORD}(?:,? ${WORD}){0,3}(?: \([^()]{1,30}\))?`;

const LABEL = new RegExp(String.raw`^(?:>> ?|- )?(?:\[(${NAME})\]:?|(${NAME}):)\s+(?=\S)`, 'u');

/** Takes "Name: " or "[Name] " off the front. Whether that is a speaker depends on the rest of the file. */
export function splitLabel(line: string): { speaker: string; text: string } | undefined {
  const label = LABEL.exec(line);
  const speaker = label?.[1] ?? label?.[2];
  return label && speaker && isName(speaker) ? { speaker, text: line.slice(label[0].length) } : undefined;
}

/** "One more thing" has the shape of a name, but not its capitals. */
export function isName(candidate: string): boolean {
  const words = candidate.replace(/ \(.*/, '').split(' ');
  return words.length === 1 || !/^\p{Ll}/u.test(words.at(-1)!);
}

/** Tools that name speakers do so throughout. A lone "Warning: hot oil" among other lines is something that was said. */
export function hasSpeakerLabels(lines: string[]): boolean {
  const speakers = lines.flatMap((line) => splitLabel(line)?.speaker ?? []);
  const takeTurns = new Set(speakers).size > 1 && new Set(speakers).size * 2 <= speakers.length;
  return speakers.length > lines.length * (takeTurns ? 0.2 : 0.5);
}
