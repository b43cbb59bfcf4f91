import type { Cue } from '../../transcript/cue.ts';
import { sentences } from '../../transcript/sentences.ts';
import { FRAMES_A_SECOND } from './speech-detector.ts';
import type { Word } from './words.ts';

/** A cue starts a little before its first word is heard and ends a little after its last, so that seeking clips neither. */
const LEAD_FRAMES = 0.3 * FRAMES_A_SECOND;
const TAIL_FRAMES = 0.4 * FRAMES_A_SECOND;
const LONGEST_FRAMES = 7 * FRAMES_A_SECOND - LEAD_FRAMES - TAIL_FRAMES;
const LONGEST_PAUSE_FRAMES = 2 * FRAMES_A_SECOND;
const UNSURE_BELOW = 0.45;

const CLAUSE_END = /[,;:–—，、]["'”“»)]*$/u;

export interface FoundCue {
  cue: Cue & { start: number; end: number };
  lastWord: Word;
}

/** One cue a sentence, with long sentences cut where the speaker drew breath. All lie between the frames `from` and `to`. */
export function cuesOf(words: Word[], from: number, to: number): FoundCue[] {
  const sentenceStarts = new Set<number>();
  let count = 0;
  for (const sentence of sentences(words.map((word) => word.text).join(' '))) {
    sentenceStarts.add((count += sentence.split(' ').length));
  }
  const utterances: Word[][] = [];
  words.forEach((word, index) => {
    const previous = words[index - 1];
    const pause = word.first - (previous?.last ?? -Infinity);
    const apart = sentenceStarts.has(index) || pause > LONGEST_PAUSE_FRAMES || word.language !== previous?.language;
    // Words that were heard in the same instant stay together, or a cue would have no length.
    if (apart && pause > 0) utterances.push([]);
    utterances.at(-1)!.push(word);
  });
  const groups = utterances.flatMap(shorten);
  const starts = groups.map((group, index) => {
    const [previous, { first }] = [groups[index - 1]?.at(-1), group[0]!];
    return Math.max(first - LEAD_FRAMES, previous ? Math.ceil((previous.last + first) / 2) : from);
  });
  return groups.map((group, index) => {
    const start = starts[index]!;
    const end = Math.min(group.at(-1)!.last + TAIL_FRAMES, starts[index + 1] ?? to);
    const unsure = group.flatMap((word, position) => (word.certainty < UNSURE_BELOW ? [position] : []));
    const text = group.map((word) => word.text).join(' ');
    const cue = { start: start / FRAMES_A_SECOND, end: end / FRAMES_A_SECOND, text, ...(unsure.length && { unsure }) };
    return { cue, lastWord: group.at(-1)! };
  });
}

function shorten(words: Word[]): Word[][] {
  const [first, last] = [words[0]!.first, words.at(-1)!.last];
  if (last - first <= LONGEST_FRAMES) return [words];
  let best = { index: 0, merit: -Infinity };
  for (let index = 1; index < words.length; index++) {
    const [before, after] = [words[index - 1]!, words[index]!];
    const pause = (after.first - before.last) / FRAMES_A_SECOND;
    const offCentre = Math.abs((after.first - first) / (last - first) - 0.5);
    const merit = pause + (CLAUSE_END.test(before.text) ? 0.5 : 0) - 4 * offCentre ** 2;
    if (pause > 0 && merit > best.merit) best = { index, merit };
  }
  return best.index ? [...shorten(words.slice(0, best.index)), ...shorten(words.slice(best.index))] : [words];
}
