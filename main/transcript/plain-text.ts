import type { Cue } from './cue.ts';
import { sentences } from './sentences.ts';
import { hasSpeakerLabels, isName, NAME, splitLabel } from './speakers.ts';

const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?`;

/** "[00:01:02] " in front of a line. A bare "14:30 " stays, as it is often the time of what is reported. */
const STAMP = new RegExp(String.raw`^(?:\[${CLOCK}(?: ?-+>? ?${CLOCK})?\] ?|\d\d:\d\d:\d\d (?=\S+(?: \S+)?: ))`);

/** The line above each turn: "Anna Berg   0:03" from Teams and Otter, "[Anna Berg] 14:02:11" from Zoom. */
const HEADING = new RegExp(
  String.raw`^(?:\[(${NAME})\] ${CLOCK}|(${NAME})(?:(?: {2,}|\t)${CLOCK}| \(${CLOCK}\):?))$`,
  'u',
);

/** Editors and mail programs wrap lines within these lengths. */
const WRAPPED = /^.{54,99}[^.!?:…"”)]$/;
const LIST_ITEM = /^(?:[-*•–]|\d+[.)])\s/;

/** Each sentence is a cue. A speaker holds until the next one is named. */
export function parsePlainText(rawLines: string[]): Cue[] {
  const lines = rawLines.map((line) => line.trim().replace(STAMP, ''));
  const labelled = isDialogue(lines.filter(Boolean));
  const passages: { speaker?: string; lines: string[] }[] = [];
  let speaker: string | undefined;
  let continues = false;

  for (const line of lines) {
    const heading = headingOf(line);
    const label = labelled ? splitLabel(line) : undefined;
    speaker = heading ?? label?.speaker ?? speaker;
    if (line && !heading) {
      if (continues && !label && !LIST_ITEM.test(line)) passages.at(-1)!.lines.push(line);
      else passages.push({ speaker, lines: [label?.text ?? line] });
    }
    continues = !heading && WRAPPED.test(line);
  }
  return passages.flatMap(({ speaker, lines }) =>
    sentences(lines.join(' ')).map((text) => (speaker ? { speaker, text } : { text })),
  );
}

function headingOf(line: string): string | undefined {
  const heading = HEADING.exec(line);
  const name = heading?.[1] ?? heading?.[2];
  return name && isName(name) ? name : undefined;
}

/** Notes have labels too ("Forklift: brakes weak"), but theirs do not recur and are not followed by whole sentences. */
function isDialogue(lines: string[]): boolean {
  if (!hasSpeakerLabels(lines)) return false;
  const labels = lines.flatMap((line) => splitLabel(line) ?? []);
  const recur = new Set(labels.map(({ speaker }) => speaker)).size < labels.length;
  return recur || (labels.length > 1 && labels.every(({ text }) => /^\P{Ll}.*[.!?]$/u.test(text)));
}
