import { HEARD_FRAME_SECONDS } from '../../models/whisper/config.ts';
import type { Whisper } from '../../models/whisper/whisper.ts';
import { align } from './alignment.ts';
import type { WrittenToken } from './beam.ts';
import { FRAMES_A_SECOND } from './speech-detector.ts';
import type { Window } from './windows.ts';

export interface Word {
  /** With its punctuation. */
  text: string;
  /** The frames of the recording in which its first and last token were heard. */
  first: number;
  last: number;
  /** The probability of its least likely token. */
  certainty: number;
  /** Frequent enough to be a single token. */
  common: boolean;
  language: string;
}

interface Piece extends WrittenToken {
  text: string;
  /** Where in the window it was heard, if it has a sound. */
  position: number;
}

/** No token takes longer to say. */
const TOKEN_FRAMES = 0.4 * FRAMES_A_SECOND;
const ECHO_TOKENS = 3;
/** Words heard this far past the end of the sound are invented. */
const OVERRUN_FRAMES = FRAMES_A_SECOND;

export function wordsOf(
  tokens: WrittenToken[],
  window: Window,
  language: string,
  whisper: Pick<Whisper, 'textOf'>,
): Word[] {
  const written = tokens.map((token): Piece => ({ ...token, text: whisper.textOf([token.token]), position: -1 }));
  const pieces = withoutEcho(written);
  const spoken = pieces.filter(hasSound);
  align(spoken.map((piece) => piece.alignment)).forEach((frame, index) => {
    spoken[index]!.position = Math.round(frame * HEARD_FRAME_SECONDS * FRAMES_A_SECOND);
  });

  const groups: Piece[][] = [];
  pieces.forEach((piece, index) => {
    // Chinese and Japanese have no spaces, so a clause stands in for a word.
    if (!index || /^\s/.test(piece.text) || /[。，、！？]$/.test(pieces[index - 1]!.text)) groups.push([]);
    groups.at(-1)!.push(piece);
  });

  const words: Word[] = [];
  const frameAt = (position: number): number => (window[position] ?? window.at(-1)!).index;
  for (const group of groups) {
    const text = whisper.textOf(group.map((piece) => piece.token)).replace(/[\s\uFFFD]+/g, '');
    if (!text) continue;
    const heard = group.filter((piece) => piece.position >= 0);
    const previous = words.at(-1);
    if (!heard.length) {
      if (previous) words.push({ ...previous, text, first: previous.last, certainty: 1 });
      continue;
    }
    // When the model skips speech, a word's first token can stay behind, and the word would seem to cover the gap.
    const middle = heard[heard.length >> 1]!.position;
    const reach = TOKEN_FRAMES * heard.length;
    const [first, last] = [
      Math.max(heard[0]!.position, middle - reach),
      Math.min(heard.at(-1)!.position, middle + reach),
    ];
    if (first > window.length + OVERRUN_FRAMES) break;
    const certainty = Math.exp(Math.min(...heard.map((piece) => piece.logProbability)));
    words.push({ text, first: frameAt(first), last: frameAt(last), certainty, common: heard.length === 1, language });
  }
  return words;
}

/** Punctuation has no sound, and the model looks anywhere while it writes it. */
function hasSound({ text }: Piece): boolean {
  return /[\p{L}\p{N}\p{M}\uFFFD]/u.test(text);
}

/** Ends the text where the model goes back and writes the same sound again. A person who repeats is heard anew. */
function withoutEcho(pieces: Piece[]): Piece[] {
  const spoken = pieces.filter(hasSound);
  const peaks = spoken.map(({ alignment }) => alignment.indexOf(Math.max(...alignment)));
  const same = (one: number, other: number): boolean =>
    spoken[one]!.text.toLowerCase() === spoken[other]!.text.toLowerCase() && Math.abs(peaks[one]! - peaks[other]!) <= 2;
  const echoes = spoken.map((_, index) => peaks.some((_, earlier) => earlier < index && same(earlier, index)));
  const start = spoken.find(
    ({ text }, index) => /^\s/.test(text) && echoes.slice(index, index + ECHO_TOKENS).every(Boolean),
  );
  return start ? pieces.slice(0, pieces.indexOf(start)) : pieces;
}
